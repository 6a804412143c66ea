package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a table. Each partition's static row comes with its rows.
 *
 * @param slices as {@link Slice#union} gives them. With none, only static rows are read.
 * @param reversed whether each partition's rows are read last first
 * @param limit the most live rows wanted. A partition with a live static row alone counts as one.
 * @param perPartitionLimit after this many live rows, the rest of a partition is skipped. It counts
 *     from where this read starts.
 * @param nowSeconds the time at which expiry is judged
 * @param start where an earlier read stopped, or null
 */
public record ReadCommand(
    Scope scope,
    List<Slice> slices,
    boolean reversed,
    ColumnFilter columns,
    int limit,
    int perPartitionLimit,
    long nowSeconds,
    @Nullable Position start) {
  public static final int NO_LIMIT = Integer.MAX_VALUE;
  public static final List<Slice> ALL_ROWS = List.of(Slice.ALL);

  /** Reads every column of these slices, forwards and with no limit. */
  public static ReadCommand of(Scope scope, List<Slice> slices, long nowSeconds) {
    return new ReadCommand(
        scope, Slice.union(slices), false, ColumnFilter.ALL, NO_LIMIT, NO_LIMIT, nowSeconds, null);
  }

  /** Goes on after a row, or with a null row, after the whole partition. */
  public ReadCommand after(PartitionKey key, @Nullable Clustering row) {
    return from(row == null ? Position.afterPartition(key) : Position.afterRow(key, row, reversed));
  }

  public ReadCommand from(@Nullable Position position) {
    return new ReadCommand(
        scope, slices, reversed, columns, limit, perPartitionLimit, nowSeconds, position);
  }

  public ReadCommand withScope(Scope newScope) {
    return new ReadCommand(
        newScope, slices, reversed, columns, limit, perPartitionLimit, nowSeconds, start);
  }

  public ReadCommand withLimits(int newLimit, int newPerPartitionLimit) {
    return new ReadCommand(
        scope, slices, reversed, columns, newLimit, newPerPartitionLimit, nowSeconds, start);
  }

  public ReadCommand withColumns(ColumnFilter newColumns) {
    return new ReadCommand(
        scope, slices, reversed, newColumns, limit, perPartitionLimit, nowSeconds, start);
  }

  public ReadCommand at(long newNowSeconds) {
    return new ReadCommand(
        scope, slices, reversed, columns, limit, perPartitionLimit, newNowSeconds, start);
  }

  /** Whether an earlier read has already covered all of the partition. */
  public boolean skips(PartitionKey key) {
    return start != null && !start.isBefore(Position.afterPartition(key), reversed);
  }

  /** Whether an earlier read stopped inside the partition. */
  public boolean resumesIn(PartitionKey key) {
    return start != null && start.edge() != null && start.key().equals(key);
  }

  /** The slices that are still to be read in a partition that is not skipped. */
  public List<Slice> slicesIn(PartitionKey key) {
    byte[] edge = start != null && start.key().equals(key) ? start.edge() : null;
    if (edge == null) {
      return slices;
    }
    return SortedLists.rewrite(
        slices,
        slice -> {
          Slice rest = reversed ? slice.until(edge) : slice.from(edge);
          return rest.isEmpty() ? null : rest;
        });
  }

  public void writeTo(BinaryWriter out) {
    if (scope instanceof TokenRange range) {
      out.writeBoolean(true).writeLong(range.first()).writeLong(range.last());
    } else {
      ((PartitionKey) scope).writeTo(out.writeBoolean(false));
    }
    columns.writeTo(out.writeList(slices, Slice::writeTo).writeBoolean(reversed));
    out.writeVarInt(limit).writeVarInt(perPartitionLimit).writeSignedVarLong(nowSeconds);
    Position.writeNullable(start, out);
  }

  public static ReadCommand readFrom(BinaryReader in) {
    return new ReadCommand(
        in.readBoolean() ? new TokenRange(in.readLong(), in.readLong()) : PartitionKey.readFrom(in),
        in.readList(Slice::readFrom),
        in.readBoolean(),
        ColumnFilter.readFrom(in),
        in.readVarInt(),
        in.readVarInt(),
        in.readSignedVarLong(),
        Position.readNullable(in));
  }
}
