package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.SchemaCodec;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that the nodes agree on, as of one epoch. Immutable, and the same on every node that has that
 * epoch. The epoch is the index of the last log entry applied, so it rises with gaps.
 */
public final class ClusterMetadata {
  private static final int FORMAT = 1;
  private static final UUID NOBODY = new UUID(0, 0);

  static final Codec<ClusterMetadata> CODEC =
      Codec.of(ClusterMetadata::writeTo, ClusterMetadata::readFrom);

  /** What a node has before it founds or joins a cluster. */
  static final ClusterMetadata NONE =
      new ClusterMetadata(
          0,
          new Roster(NOBODY, NOBODY, List.of(), List.of()),
          Schema.EMPTY,
          Topology.EMPTY,
          Map.of(),
          RecentProposals.NONE);

  private final long epoch;
  private final Roster roster;
  private final Schema schema;
  private final Topology topology;
  private final SortedMap<String, byte[]> notes;
  private final RecentProposals recent;

  ClusterMetadata(
      long epoch,
      Roster roster,
      Schema schema,
      Topology topology,
      Map<String, byte[]> notes,
      RecentProposals recent) {
    this.epoch = epoch;
    this.roster = roster;
    this.schema = schema;
    this.topology = topology;
    this.notes = Collections.unmodifiableSortedMap(new TreeMap<>(notes));
    this.recent = recent;
  }

  /** The first metadata of a cluster. Its epoch, 1, is that of the first leader's empty entry. */
  public static ClusterMetadata founded(UUID clusterId, Member founder) {
    UUID id = founder.hostId();
    return new ClusterMetadata(
        1,
        new Roster(clusterId, id, List.of(id), List.of()),
        Schema.EMPTY,
        new Topology(1, List.of(founder.settled()), Map.of(), List.of()),
        Map.of(),
        RecentProposals.NONE);
  }

  /**
   * The metadata after {@code change}, which is a pure function of its arguments.
   *
   * @throws CqlException if the change is refused
   */
  public ClusterMetadata apply(MetadataChange change, long newEpoch) {
    return new Transition(this, newEpoch).apply(change).result(recent);
  }

  public long epoch() {
    return epoch;
  }

  public UUID clusterId() {
    return roster.clusterId();
  }

  public Schema schema() {
    return schema;
  }

  /** Every member, in whatever state, in the order of joining. */
  public List<Member> members() {
    return topology.members();
  }

  public @Nullable Member member(UUID hostId) {
    return topology.member(hostId);
  }

  /** The members that vote on metadata. */
  public List<UUID> voters() {
    return roster.voters();
  }

  /**
   * The replicas of a keyspace.
   *
   * @throws CqlException if there is no such keyspace
   */
  public Placement placement(String keyspace) {
    Placement placement = topology.placement(keyspace);
    if (placement == null) {
      throw CqlException.invalid("Keyspace " + keyspace + " does not exist.");
    }
    return placement;
  }

  /**
   * Whether {@code table}, as this metadata has it, or its replicas have changed since a request
   * was planned. A replica asks before its work, and again just before it answers: only then is all
   * that it acknowledged under the old placement visible to a node that fetches from it.
   */
  public boolean isStale(Table table, long requestEpoch) {
    if (requestEpoch >= epoch) {
      return false;
    }
    Topology.Replication replication = topology.keyspaces().get(table.keyspace());
    Table latest = schema.tableByStorageId(table.storageId());
    return replication == null
        || latest == null
        || requestEpoch < Math.max(latest.epoch(), replication.changedAt());
  }

  /** The epoch at which a move last began or ended. */
  public long topologyEpoch() {
    return topology.epoch();
  }

  /** Whether ranges are moving, because of a change of members or of replication. */
  public boolean isMoving() {
    return !topology.fetching().isEmpty();
  }

  /** The members that the move is still waiting for. */
  public List<UUID> fetching() {
    return topology.fetching();
  }

  /** Small named values that background work keeps in the log. Do not change the arrays. */
  public SortedMap<String, byte[]> notes() {
    return notes;
  }

  /** Whether the node was a member, and can never be one again. */
  public boolean hasDeparted(UUID hostId) {
    return roster.departed().contains(hostId);
  }

  /** What {@code member} must fetch for the present move. */
  List<Transfer> transfers(Member member) {
    return transfers(schema, topology, member);
  }

  static List<Transfer> transfers(Schema schema, Topology topology, Member member) {
    List<Transfer> transfers = new ArrayList<>();
    for (Keyspace keyspace : schema.keyspaces()) {
      if (!keyspace.tables().isEmpty()) {
        transfers.addAll(topology.transfers(member, keyspace.name()));
      }
    }
    return transfers;
  }

  Roster roster() {
    return roster;
  }

  Topology topology() {
    return topology;
  }

  RecentProposals recent() {
    return recent;
  }

  private void writeTo(BinaryWriter out) {
    out.writeByte(FORMAT).writeVarLong(epoch);
    roster.writeTo(out);
    SchemaCodec.SCHEMA.write(schema, out);
    topology.writeTo(out);
    out.writeMap(notes, (key, to) -> to.writeString(key), Codec.BYTES::write);
    recent.writeTo(out);
  }

  private static ClusterMetadata readFrom(BinaryReader in) {
    in.readVersion("cluster metadata", FORMAT);
    return new ClusterMetadata(
        in.readVarLong(),
        Roster.readFrom(in),
        SchemaCodec.SCHEMA.read(in),
        Topology.readFrom(in),
        in.readMap(BinaryReader::readString, BinaryReader::readBytes),
        RecentProposals.readFrom(in));
  }
}
