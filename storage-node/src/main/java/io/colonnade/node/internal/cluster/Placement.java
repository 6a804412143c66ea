package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.protocol.ring.ReplicationStrategy;
import io.colonnade.protocol.ring.Ring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The replicas of every token of a keyspace, worked out once. Immutable. */
public final class Placement {
  private final long[] lastTokens;
  private final List<Replicas> ranges;

  Placement(List<Member> members, ReplicationStrategy current, ReplicationStrategy next) {
    var before = place(members, Member::tokens, current);
    var after = place(members, Member::nextTokens, next);
    lastTokens = boundaries(members);
    List<Replicas> found = new ArrayList<>();
    long first = Long.MIN_VALUE;
    for (long last : lastTokens) {
      found.add(
          replicas(
              new TokenRange(first, last),
              new ReplicaSet(before.replicas(last), current),
              new ReplicaSet(after.replicas(last), next)));
      first = last + 1;
    }
    ranges = List.copyOf(found);
  }

  public Replicas replicas(long token) {
    int found = Arrays.binarySearch(lastTokens, token);
    return ranges.get(found >= 0 ? found : -found - 1);
  }

  /** Every range in token order, from the lowest token to the highest, with no gap. */
  public List<Replicas> ranges() {
    return ranges;
  }

  /** The share of the keyspace that {@code member} holds now, from 0 to 1. */
  public double ownership(Member member) {
    return ranges.stream()
        .filter(replicas -> replicas.current().contains(member.hostId()))
        .mapToDouble(replicas -> replicas.range().fraction())
        .sum();
  }

  private static Replicas replicas(TokenRange range, ReplicaSet current, ReplicaSet next) {
    List<Member> all = new ArrayList<>(current.members());
    next.members().stream().filter(member -> !current.contains(member.hostId())).forEach(all::add);
    boolean same = all.size() == current.members().size() && all.size() == next.members().size();
    return new Replicas(range, current, same ? null : next, List.copyOf(all));
  }

  private static long[] boundaries(List<Member> members) {
    Stream<Long> tokens =
        members.stream().flatMap(m -> Stream.concat(m.tokens().stream(), m.nextTokens().stream()));
    return Stream.concat(tokens, Stream.of(Long.MAX_VALUE))
        .mapToLong(Long::longValue)
        .sorted()
        .distinct()
        .toArray();
  }

  private static io.colonnade.protocol.ring.Placement<Member> place(
      List<Member> members, Function<Member, List<Long>> tokensOf, ReplicationStrategy strategy) {
    List<Ring.Member<Member>> owners = new ArrayList<>();
    for (Member member : members) {
      long[] tokens = tokensOf.apply(member).stream().mapToLong(Long::longValue).toArray();
      owners.add(new Ring.Member<>(member, member.datacenter(), member.rack(), tokens));
    }
    return new io.colonnade.protocol.ring.Placement<>(new Ring<>(owners), strategy);
  }
}
