package io.colonnade.node.internal.coordinator.round;

import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.ReplicaSet;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which sets of replicas are enough: so many out of a group, and whatever {@code rest} asks too. A
 * set of replicas is a bit mask over {@link Replicas#all}.
 */
public record Quorum(long group, int needed, @Nullable Quorum rest) {
  /** While a range moves, the level must be met both before and after the move. */
  public static Quorum of(Replicas replicas, Consistency level, String localDatacenter) {
    ReplicaSet next = replicas.next();
    Quorum after = next == null ? null : of(replicas, next, level, localDatacenter, null);
    return of(replicas, replicas.current(), level, localDatacenter, after);
  }

  public static Quorum allOf(long group) {
    return new Quorum(group, Long.bitCount(group), null);
  }

  private static Quorum of(
      Replicas replicas, ReplicaSet set, Consistency level, String local, @Nullable Quorum rest) {
    if (level == Consistency.EACH_QUORUM
        && set.strategy() instanceof ReplicationStrategy.NetworkTopology topology) {
      Quorum each = null;
      for (Map.Entry<String, Integer> datacenter : topology.factors().entrySet()) {
        if (datacenter.getValue() > 0) {
          long group = group(replicas, set, datacenter.getKey());
          each = new Quorum(group, datacenter.getValue() / 2 + 1, each == null ? rest : each);
        }
      }
      return each != null ? each : new Quorum(0, 1, rest);
    }
    int needed =
        switch (level) {
          case ANY, ONE, LOCAL_ONE -> 1;
          case TWO -> 2;
          case THREE -> 3;
          case QUORUM, EACH_QUORUM, SERIAL -> set.factor() / 2 + 1;
          case LOCAL_QUORUM, LOCAL_SERIAL -> set.factor(local) / 2 + 1;
          case ALL -> Math.max(1, set.factor());
        };
    return new Quorum(group(replicas, set, level.isLocal() ? local : null), needed, rest);
  }

  private static long group(Replicas replicas, ReplicaSet set, @Nullable String datacenter) {
    List<Member> all = replicas.all();
    long group = 0;
    for (int i = 0; i < all.size(); i++) {
      Member member = all.get(i);
      if ((replicas.next() == null || set.contains(member.hostId()))
          && (datacenter == null || datacenter.equals(member.datacenter()))) {
        group |= 1L << i;
      }
    }
    return group;
  }

  public boolean isMetBy(long replicas) {
    return count(replicas) >= needed && (rest == null || rest.isMetBy(replicas));
  }

  /** How many of the replicas are in this part's group. */
  public int count(long replicas) {
    return Long.bitCount(replicas & group);
  }

  /** The first part that the replicas do not meet, or the last if they meet all. */
  public Quorum unmetBy(long replicas) {
    return rest == null || count(replicas) < needed ? this : rest.unmetBy(replicas);
  }

  /** The other replicas that would bring these closer to enough. */
  public long wantedBeyond(long replicas) {
    long wanted = count(replicas) < needed ? group & ~replicas : 0;
    return rest == null ? wanted : wanted | rest.wantedBeyond(replicas);
  }

  /** Every replica that counts. */
  public long voters() {
    return rest == null ? group : group | rest.voters();
  }
}
