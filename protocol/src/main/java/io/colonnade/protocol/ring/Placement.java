package io.colonnade.protocol.ring;

import io.colonnade.protocol.ring.Ring.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The replicas of every range of a ring under one strategy, worked out once. Immutable.
 *
 * @param <N> whatever the caller knows a node by
 */
public final class Placement<N> {
  private final Ring<N> ring;
  private final boolean byLocation;
  private final Map<String, Pool> pools = new HashMap<>();
  private final List<List<N>> replicasByRange = new ArrayList<>();

  public Placement(Ring<N> ring, ReplicationStrategy strategy) {
    this.ring = ring;
    this.byLocation = strategy instanceof ReplicationStrategy.NetworkTopology;
    for (int range = 0; range < ring.size(); range++) {
      Member<N> member = ring.owner(range);
      Pool pool = pools.computeIfAbsent(poolOf(member), name -> new Pool(strategy.factorIn(name)));
      pool.nodes.add(member.node());
      pool.racks.add(rackOf(member));
    }
    int wanted = pools.values().stream().mapToInt(Pool::wanted).sum();
    for (int range = 0; range < ring.size(); range++) {
      replicasByRange.add(walkFrom(range, wanted));
    }
  }

  public Ring<N> ring() {
    return ring;
  }

  /** The replicas of a token, in the order met around the ring. An empty ring has none. */
  public List<N> replicas(long token) {
    return ring.size() == 0 ? List.of() : replicasByRange.get(ring.rangeOf(token));
  }

  public List<N> replicasOfRange(int range) {
    return replicasByRange.get(range);
  }

  private List<N> walkFrom(int range, int wanted) {
    pools.values().forEach(Pool::startWalk);
    List<N> replicas = new ArrayList<>();
    for (int step = 0; step < ring.size() && replicas.size() < wanted; step++) {
      Member<N> member = ring.owner((range + step) % ring.size());
      Pool pool = pools.get(poolOf(member));
      if (pool != null && !replicas.contains(member.node()) && pool.take(rackOf(member))) {
        replicas.add(member.node());
      }
    }
    return List.copyOf(replicas);
  }

  // The simple strategy is the other one with every node in one rack of one data center.
  private String poolOf(Member<N> member) {
    return byLocation ? member.datacenter() : "";
  }

  private String rackOf(Member<N> member) {
    return byLocation ? member.rack() : "";
  }

  /** The nodes that share one factor, and what the current walk has taken of them. */
  private static final class Pool {
    final Set<Object> nodes = new HashSet<>();
    final Set<String> racks = new HashSet<>();
    private final Set<String> racksTaken = new HashSet<>();
    private final int factor;
    private int left;
    private int repeatsLeft;

    Pool(int factor) {
      this.factor = factor;
    }

    int wanted() {
      return Math.min(factor, nodes.size());
    }

    void startWalk() {
      racksTaken.clear();
      left = wanted();
      repeatsLeft = factor - racks.size();
    }

    /** A rack is used again only as often as there are more replicas than racks. */
    boolean take(String rack) {
      if (left == 0 || !(racksTaken.add(rack) || repeatsLeft-- > 0)) {
        return false;
      }
      left--;
      return true;
    }
  }
}
