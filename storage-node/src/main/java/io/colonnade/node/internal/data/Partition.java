package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Part of one partition: a change to it, what a replica holds of it, or what a query sees. Nothing
 * in it is hidden by one of its own deletions. {@link PartitionBuilder} makes one.
 *
 * <p>Merging is commutative, associative, idempotent and blind to the current time.
 *
 * @param deletion of the whole partition, or {@link Stamp#NONE}
 * @param staticRow {@link Row#EMPTY} if it has none
 * @param ranges in canonical form
 * @param rows in clustering order, none of them empty; last first in a reversed read's result
 */
public record Partition(
    PartitionKey key, Stamp deletion, Row staticRow, List<RangeTombstone> ranges, List<Row> rows) {
  private static final Comparator<Row> ROW_ORDER = Comparator.comparing(Row::clustering);

  private static final int HAS_DELETION = 1;
  private static final int HAS_STATIC_ROW = 2;

  public static Partition empty(PartitionKey key) {
    return new Partition(key, Stamp.NONE, Row.EMPTY, List.of(), List.of());
  }

  public boolean isEmpty() {
    return deletion.isNone() && staticRow.isEmpty() && ranges.isEmpty() && rows.isEmpty();
  }

  /** The row with this clustering, or null. The rows must not be reversed. */
  public @Nullable Row row(Clustering clustering) {
    int index = Collections.binarySearch(rows, Row.empty(clustering), ROW_ORDER);
    return index < 0 ? null : rows.get(index);
  }

  /** Merges two versions of one partition. */
  public Partition merge(Partition other) {
    return new Partition(
            key,
            deletion.max(other.deletion),
            staticRow.merge(other.staticRow),
            RangeTombstone.merge(ranges, other.ranges),
            SortedLists.merge(rows, other.rows, ROW_ORDER, Row::merge))
        .withoutHidden();
  }

  /** What must be merged into {@code version}, one of those merged into this, for it to agree. */
  public Partition missingFrom(Partition version) {
    Set<RangeTombstone> known = new HashSet<>(version.ranges);
    return new Partition(
        key,
        deletion.equals(version.deletion) ? Stamp.NONE : deletion,
        staticRow.equals(version.staticRow) ? Row.EMPTY : staticRow,
        SortedLists.rewrite(ranges, range -> known.contains(range) ? null : range),
        SortedLists.rewrite(rows, row -> version.holds(row) ? null : row));
  }

  /** What a query sees: no tombstones, nothing expired, and only live rows. */
  public Partition live(long nowSeconds) {
    List<Row> live = SortedLists.rewrite(rows, row -> nullIfEmpty(row.live(nowSeconds)));
    return new Partition(key, Stamp.NONE, staticRow.live(nowSeconds), List.of(), live);
  }

  public Partition withRows(List<Row> newRows) {
    return new Partition(key, deletion, staticRow, ranges, newRows);
  }

  /** The newest timestamp of anything in it, tombstones included. */
  public long maxTimestamp() {
    long max = Math.max(deletion.timestamp(), staticRow.maxTimestamp());
    for (RangeTombstone range : ranges) {
      max = Math.max(max, range.deletion().timestamp());
    }
    for (Row row : rows) {
      max = Math.max(max, row.maxTimestamp());
    }
    return max;
  }

  /** About how much memory it holds. */
  public long weight() {
    long weight = key.bytes().length + staticRow.weight();
    for (int i = 0; i < ranges.size(); i++) {
      weight += ranges.get(i).weight();
    }
    for (int i = 0; i < rows.size(); i++) {
      weight += rows.get(i).weight();
    }
    return weight;
  }

  /** Applies the partition's deletion and range tombstones to the rest of it. */
  Partition withoutHidden() {
    if (deletion.isNone() && ranges.isEmpty()) {
      return this;
    }
    return new Partition(
        key,
        deletion,
        staticRow.under(deletion),
        SortedLists.rewrite(ranges, range -> deletion.hides(range.deletion()) ? null : range),
        SortedLists.rewrite(rows, row -> nullIfEmpty(row.under(deletionOver(row)))));
  }

  private Stamp deletionOver(Row row) {
    return deletion.max(RangeTombstone.deletionAt(ranges, row.clustering().key()));
  }

  private boolean holds(Row row) {
    Row own = row(row.clustering());
    return own != null
        && row.equals(own)
        && Arrays.equals(own.clustering().spelling(), row.clustering().spelling());
  }

  private static @Nullable Row nullIfEmpty(Row row) {
    return row.isEmpty() ? null : row;
  }

  public void writeTo(BinaryWriter out) {
    writeTo(out, RowCodec.Large.IN_FULL);
  }

  void writeTo(BinaryWriter out, RowCodec.Large large) {
    key.writeTo(out);
    out.writeByte(
        (deletion.isNone() ? 0 : HAS_DELETION) | (staticRow.isEmpty() ? 0 : HAS_STATIC_ROW));
    if (!deletion.isNone()) {
      deletion.writeTo(out);
    }
    if (!staticRow.isEmpty()) {
      RowCodec.write(staticRow, large, out);
    }
    out.writeList(ranges, RangeTombstone::writeTo).writeVarInt(rows.size());
    for (Row row : rows) {
      RowCodec.write(row, large, out.writeBytes(row.clustering().key()));
    }
  }

  public static Partition readFrom(BinaryReader in) {
    PartitionKey key = PartitionKey.readFrom(in);
    int flags = in.readByte();
    return new Partition(
        key,
        (flags & HAS_DELETION) == 0 ? Stamp.NONE : Stamp.readFrom(in),
        (flags & HAS_STATIC_ROW) == 0 ? Row.EMPTY : RowCodec.read(Cell.NO_BYTES, in),
        in.readList(RangeTombstone::readFrom),
        in.readList(row -> RowCodec.read(row.readBytes(), row)));
  }
}
