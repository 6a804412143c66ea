package io.colonnade.node.internal.cluster;

import io.colonnade.protocol.ring.ReplicationStrategy;
import java.util.List;
import java.util.UUID;

/**
 * The replicas of a range in ring order, and the strategy whose factors a consistency level counts
 * against. A small cluster has fewer members than the factor asks for.
 */
public record ReplicaSet(List<Member> members, ReplicationStrategy strategy) {
  public int factor() {
    return strategy.totalFactor();
  }

  public int factor(String datacenter) {
    return strategy.factorIn(datacenter);
  }

  public boolean contains(UUID hostId) {
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i).hostId().equals(hostId)) {
        return true;
      }
    }
    return false;
  }
}
