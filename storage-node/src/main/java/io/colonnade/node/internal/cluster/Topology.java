package io.colonnade.node.internal.cluster;

import com.google.common.base.Suppliers;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where data is, and where it is going. Immutable.
 *
 * <p>There is at most one move, from the members' {@code tokens} and the keyspaces' {@code current}
 * strategies to their {@code nextTokens} and {@code next} strategies. A change in the middle of a
 * move only gives it a new target and starts the fetching again: the current replicas have been in
 * every quorum meanwhile, so they still hold everything.
 */
final class Topology {
  static final Topology EMPTY = new Topology(0, List.of(), Map.of(), List.of());

  /** A keyspace's strategies, and the epoch at which its replicas last changed. */
  record Replication(ReplicationStrategy current, ReplicationStrategy next, long changedAt) {}

  private final long epoch;
  private final List<Member> members;
  private final SortedMap<String, Replication> keyspaces;
  private final List<UUID> fetching;
  private final Map<UUID, Member> membersById = new HashMap<>();

  /** Each is worked out on first use, and shared by keyspaces with the same strategies. */
  private final Map<String, Supplier<Placement>> placements = new HashMap<>();

  Topology(
      long epoch, List<Member> members, Map<String, Replication> keyspaces, List<UUID> fetching) {
    this.epoch = epoch;
    this.members = List.copyOf(members);
    this.keyspaces = new TreeMap<>(keyspaces);
    this.fetching = List.copyOf(fetching);
    members.forEach(member -> membersById.put(member.hostId(), member));
    Map<List<ReplicationStrategy>, Supplier<Placement>> shared = new HashMap<>();
    keyspaces.forEach(
        (name, each) ->
            placements.put(
                name,
                shared.computeIfAbsent(
                    List.of(each.current(), each.next()),
                    unused ->
                        Suppliers.memoize(
                            () -> new Placement(this.members, each.current(), each.next())))));
  }

  /** The epoch at which a move last began or ended. */
  long epoch() {
    return epoch;
  }

  List<Member> members() {
    return members;
  }

  @Nullable Member member(UUID hostId) {
    return membersById.get(hostId);
  }

  Map<String, Replication> keyspaces() {
    return keyspaces;
  }

  /** The nodes that the move is waiting for. Empty when nothing moves. */
  List<UUID> fetching() {
    return fetching;
  }

  @Nullable Placement placement(String keyspace) {
    Supplier<Placement> placement = placements.get(keyspace);
    return placement == null ? null : placement.get();
  }

  Topology withMembers(List<Member> newMembers) {
    return new Topology(epoch, newMembers, keyspaces, fetching);
  }

  Topology withKeyspaces(Map<String, Replication> newKeyspaces) {
    return new Topology(epoch, members, newKeyspaces, fetching);
  }

  Topology withFetching(List<UUID> newFetching) {
    return new Topology(epoch, members, keyspaces, newFetching);
  }

  /** Marks the start of a move, so that requests planned before it are refused. */
  Topology begun(long newEpoch) {
    return new Topology(newEpoch, members, stamped(newEpoch, false), fetching);
  }

  /** Ends the move: what was next is now current. */
  Topology settled(long newEpoch) {
    List<Member> settled = members.stream().map(Member::settled).toList();
    return new Topology(newEpoch, settled, stamped(newEpoch, true), List.of());
  }

  private Map<String, Replication> stamped(long newEpoch, boolean settle) {
    boolean ringMoves = members.stream().anyMatch(m -> !m.tokens().equals(m.nextTokens()));
    SortedMap<String, Replication> stamped = new TreeMap<>(keyspaces);
    stamped.replaceAll(
        (name, old) ->
            ringMoves || !old.current().equals(old.next())
                ? new Replication(settle ? old.next() : old.current(), old.next(), newEpoch)
                : old);
    return stamped;
  }

  /** What {@code member} must fetch of one keyspace. */
  List<Transfer> transfers(Member member, String keyspace) {
    Placement placement = placement(keyspace);
    List<Transfer> transfers = new ArrayList<>();
    for (Replicas replicas : placement == null ? List.<Replicas>of() : placement.ranges()) {
      if (mustFetch(member, replicas)) {
        List<Member> sources =
            replicas.current().members().stream()
                .filter(source -> source.state() != Member.State.REMOVING)
                .filter(source -> !source.hostId().equals(member.hostId()))
                .toList();
        transfers.add(new Transfer(keyspace, replicas.range(), sources));
      }
    }
    return transfers;
  }

  /**
   * A newcomer fetches. So does a replica that stays in a shrinking set, since the majority that
   * holds a write may be the very replicas that go.
   */
  private static boolean mustFetch(Member member, Replicas replicas) {
    ReplicaSet current = replicas.current();
    ReplicaSet next = replicas.next();
    if (next == null || !next.contains(member.hostId())) {
      return false;
    }
    return !current.contains(member.hostId())
        || current.members().stream().anyMatch(old -> shrinks(old.datacenter(), current, next));
  }

  private static boolean shrinks(String datacenter, ReplicaSet current, ReplicaSet next) {
    return countIn(datacenter, next) < countIn(datacenter, current);
  }

  private static long countIn(String datacenter, ReplicaSet set) {
    return set.members().stream().filter(member -> member.datacenter().equals(datacenter)).count();
  }

  void writeTo(BinaryWriter out) {
    out.writeVarLong(epoch).writeList(members, Member::writeTo);
    out.writeMap(keyspaces, Topology::writeString, Topology::writeReplication);
    out.writeUuids(fetching);
  }

  static Topology readFrom(BinaryReader in) {
    return new Topology(
        in.readVarLong(),
        in.readList(Member::readFrom),
        in.readMap(BinaryReader::readString, Topology::readReplication),
        in.readUuids());
  }

  private static void writeReplication(Replication replication, BinaryWriter out) {
    out.writeMap(replication.current().options(), Topology::writeString, Topology::writeString);
    out.writeMap(replication.next().options(), Topology::writeString, Topology::writeString);
    out.writeVarLong(replication.changedAt());
  }

  private static Replication readReplication(BinaryReader in) {
    return new Replication(readStrategy(in), readStrategy(in), in.readVarLong());
  }

  private static ReplicationStrategy readStrategy(BinaryReader in) {
    Map<String, String> options = in.readMap(BinaryReader::readString, BinaryReader::readString);
    return ReplicationStrategy.fromOptions(options)
        .orElseThrow(() -> new FormatException("Unknown replication " + options));
  }

  private static void writeString(String value, BinaryWriter out) {
    out.writeString(value);
  }
}
