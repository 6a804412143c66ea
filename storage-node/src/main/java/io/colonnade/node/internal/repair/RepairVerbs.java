package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.messaging.Verb;
import java.util.List;
import java.util.UUID;

/** What jobs ask of replicas. {@link RepairService} answers. */
final class RepairVerbs {
  private static final Codec<KeyRange> RANGE = Codec.of(KeyRange::writeTo, KeyRange::readFrom);
  private static final Codec<List<Partition>> UPDATES =
      listOf(Codec.of(Partition::writeTo, Partition::readFrom));
  private static final Codec<List<Long>> HASHES =
      listOf(Codec.of((hash, out) -> out.writeLong(hash), BinaryReader::readLong));
  private static final Codec<List<Entry>> ENTRIES =
      listOf(
          Codec.of(
              (entry, out) -> out.writeBytes(entry.key).writeBytes(entry.value),
              in -> new Entry(in.readBytes(), in.readBytes())));
  private static final Codec<Rows> ROWS =
      Codec.of(
          (rows, out) -> UPDATES.write(rows.updates, out.writeVarLong(rows.tableId)),
          in -> new Rows(in.readVarLong(), UPDATES.read(in)));
  private static final Codec<List<PartitionKey>> KEYS =
      listOf(Codec.of(PartitionKey::writeTo, PartitionKey::readFrom));
  private static final Codec<Idle> IDLE =
      Codec.of(
          (idle, out) -> ROWS.write(idle.rows, out.writeVarLong(idle.era)),
          in -> {
            long era = in.readVarLong();
            return new Idle(ROWS.read(in), era);
          });

  static final Verb<KeyRange, Partial<Summary>> SUMMARIZE =
      new Verb<>(
          96, "summarize", RANGE, Partial.codec(Codec.of(Summary::writeTo, Summary::readFrom)));

  /** Gives the keys between pieces. The last piece ends at the partial result's rest. */
  static final Verb<Cut, Partial<List<byte[]>>> CUT =
      new Verb<>(
          97, "cut", Codec.of(Cut::writeTo, Cut::readFrom), Partial.codec(listOf(Codec.BYTES)));

  /** Gives the hashes of a range's first entries. */
  static final Verb<KeyRange, List<Long>> LIST = new Verb<>(98, "list", RANGE, HASHES);

  static final Verb<Fetch, Partial<List<Partition>>> FETCH =
      new Verb<>(99, "fetch", Codec.of(Fetch::writeTo, Fetch::readFrom), Partial.codec(UPDATES));

  static final Verb<Rows, Nothing> MERGE = new Verb<>(100, "merge", ROWS, Codec.NOTHING);

  static final Verb<KeyRange, Partial<List<Entry>>> FETCH_PAXOS =
      new Verb<>(101, "fetch Paxos", RANGE, Partial.codec(ENTRIES));

  /** Takes one or more entries, all of one table. */
  static final Verb<List<Entry>, Nothing> MERGE_PAXOS =
      new Verb<>(102, "merge Paxos", ENTRIES, Codec.NOTHING);

  /** Gives the wall time in seconds, or fails if the node holds a lost range of the table. */
  static final Verb<Long, Long> CLOCK_IF_CLEAN =
      new Verb<>(103, "clock if clean", Codec.LONG, Codec.LONG);

  /** Merges, and gives those of the partitions whose Paxos state holds table data. */
  static final Verb<Rows, List<PartitionKey>> HOLD = new Verb<>(104, "hold", ROWS, KEYS);

  /** Takes an epoch. See {@link OlderWrites#settled}. */
  static final Verb<Long, Boolean> SETTLED = new Verb<>(105, "settled", Codec.LONG, Codec.BOOLEAN);

  static final Verb<Rows, Nothing> PURGE = new Verb<>(106, "purge", ROWS, Codec.NOTHING);

  /** Answers at once, and then gives back the disk space of what was deleted in the range. */
  static final Verb<KeyRange, Nothing> RECLAIM = new Verb<>(107, "reclaim", RANGE, Codec.NOTHING);

  static final Verb<SnapshotOrder, Nothing> SNAPSHOT =
      new Verb<>(
          108,
          "snapshot",
          Codec.of(SnapshotOrder::writeTo, SnapshotOrder::readFrom),
          Codec.NOTHING);

  /** Gives those of the partitions that are not idle on this replica. */
  static final Verb<Idle, List<PartitionKey>> NOT_IDLE = new Verb<>(109, "not idle", IDLE, KEYS);

  /** Deletes the Paxos state of those of the partitions that are still idle. */
  static final Verb<Idle, Nothing> FORGET_PAXOS =
      new Verb<>(110, "forget Paxos", IDLE, Codec.NOTHING);

  private RepairVerbs() {}

  /** A key and its value, as they are stored. */
  record Entry(byte[] key, byte[] value) {}

  /** Updates of one table. */
  record Rows(long tableId, List<Partition> updates) {}

  /** Partitions, as empty updates, that may have had no data and no ballot of this era or later. */
  record Idle(Rows rows, long era) {}

  /** Asks for up to {@code pieces} pieces from the start of a range, of so many entries each. */
  record Cut(KeyRange range, int pieceEntries, int pieces) {
    void writeTo(BinaryWriter out) {
      range.writeTo(out);
      out.writeVarInt(pieceEntries).writeVarInt(pieces);
    }

    static Cut readFrom(BinaryReader in) {
      return new Cut(KeyRange.readFrom(in), in.readVarInt(), in.readVarInt());
    }
  }

  /** Asks for a range's entries, less those with these hashes. */
  record Fetch(KeyRange range, List<Long> except) {
    void writeTo(BinaryWriter out) {
      range.writeTo(out);
      HASHES.write(except, out);
    }

    static Fetch readFrom(BinaryReader in) {
      return new Fetch(KeyRange.readFrom(in), HASHES.read(in));
    }
  }

  /** One snapshot of a cluster: its name, its id, and the nodes that each store a part of it. */
  record SnapshotOrder(String name, UUID id, List<UUID> hosts) {
    void writeTo(BinaryWriter out) {
      out.writeString(name).writeUuid(id).writeUuids(hosts);
    }

    static SnapshotOrder readFrom(BinaryReader in) {
      return new SnapshotOrder(in.readString(), in.readUuid(), in.readUuids());
    }
  }

  private static <T> Codec<List<T>> listOf(Codec<T> item) {
    return Codec.of((list, out) -> out.writeList(list, item::write), in -> in.readList(item::read));
  }
}
