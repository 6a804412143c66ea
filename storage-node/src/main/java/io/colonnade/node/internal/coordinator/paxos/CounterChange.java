package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.RowBuilder;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.bytes.BigEndian;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Additions to and deletions of the counters of one partition, as the body of a conditional write.
 * A counter is a plain cell that holds its total.
 */
public final class CounterChange {
  /** One counter. The static row is told from others by its column. */
  private record Counter(Clustering row, Column column) {}

  private final Table table;
  private final PartitionKey key;
  private final long nowSeconds;
  private final List<Partition> changes = new ArrayList<>();

  private CounterChange(Table table, PartitionKey key, long nowSeconds) {
    this.table = table;
    this.key = key;
    this.nowSeconds = nowSeconds;
  }

  /** Groups changes by partition, keeping their order. */
  public static List<CounterChange> group(List<Mutation> mutations, long nowSeconds) {
    Map<Contenders.Key, CounterChange> groups = new LinkedHashMap<>();
    for (Mutation mutation : mutations) {
      PartitionKey key = mutation.update().key();
      groups
          .computeIfAbsent(
              new Contenders.Key(mutation.table().id(), key),
              unused -> new CounterChange(mutation.table(), key, nowSeconds))
          .changes
          .add(mutation.update());
    }
    return List.copyOf(groups.values());
  }

  public Table table() {
    return table;
  }

  /** Reads the rows that are changed one by one. */
  public ReadCommand command() {
    List<Slice> rows = new ArrayList<>();
    changes.forEach(change -> change.rows().forEach(row -> rows.add(Slice.row(row.clustering()))));
    return ReadCommand.of(key, rows, nowSeconds);
  }

  /**
   * Deletions land just below the timestamp and totals on it. Each total is what it has been since
   * the last deletion over it, and a counter that was deleted last is not written.
   */
  public Partition decide(Partition current, long timestamp) {
    PartitionBuilder update = new PartitionBuilder(key);
    Stamp deletion = Stamp.deletion(timestamp - 1, nowSeconds);
    Map<Counter, Long> totals = new LinkedHashMap<>();
    Partition stored = current;
    for (Partition change : changes) {
      Partition deletions = deletionsOf(change, deletion);
      if (!deletions.isEmpty()) {
        update.add(deletions);
        stored = stored.merge(deletions).live(nowSeconds);
        totals.keySet().removeIf(counter -> deletes(deletions, counter));
      }
      add(change.staticRow(), stored.staticRow(), totals);
      for (Row row : change.rows()) {
        Row storedRow = stored.row(row.clustering());
        add(row, storedRow == null ? Row.EMPTY : storedRow, totals);
      }
    }
    Stamp write = Stamp.write(timestamp, 0, nowSeconds);
    totals.forEach(
        (counter, total) -> {
          byte[] value = new byte[Long.BYTES];
          BigEndian.putLong(value, 0, total);
          RowBuilder row = counter.column.isStatic() ? update.staticRow() : update.row(counter.row);
          row.put(counter.column, value, write);
        });
    return update.build();
  }

  private void add(Row change, Row stored, Map<Counter, Long> totals) {
    for (Cell delta : change.cells()) {
      Column column = table.columnById(delta.column());
      if (column != null && !delta.stamp().isDeletion()) {
        Counter counter = new Counter(change.clustering(), column);
        Cell cell = stored.cell(column);
        long before = totals.getOrDefault(counter, cell == null ? 0 : valueOf(cell));
        totals.put(counter, before + valueOf(delta));
      }
    }
  }

  private Partition deletionsOf(Partition change, Stamp deletion) {
    PartitionBuilder deletions = new PartitionBuilder(key);
    if (!change.deletion().isNone()) {
      deletions.delete(deletion);
    }
    change.ranges().forEach(range -> deletions.delete(range.slice(), deletion));
    deletions.staticRow().add(deletionsOf(change.staticRow(), deletion));
    change.rows().forEach(row -> deletions.row(row.clustering()).add(deletionsOf(row, deletion)));
    return deletions.build();
  }

  private static Row deletionsOf(Row change, Stamp deletion) {
    Row cells = change.rewrite(cell -> cell.stamp().isDeletion() ? cell.with(deletion) : null);
    Stamp whole = change.deletion().isNone() ? Stamp.NONE : deletion;
    return new Row(change.clustering(), Stamp.NONE, whole, cells.cells());
  }

  private static boolean deletes(Partition deletions, Counter counter) {
    boolean isStatic = counter.column.isStatic();
    Row row = isStatic ? deletions.staticRow() : deletions.row(counter.row);
    return !deletions.deletion().isNone()
        || (!isStatic && !RangeTombstone.deletionAt(deletions.ranges(), counter.row.key()).isNone())
        || (row != null && (!row.deletion().isNone() || row.cell(counter.column) != null));
  }

  private static long valueOf(Cell cell) {
    return cell.length() == 0 ? 0 : BigEndian.getLong(cell.array(), cell.offset());
  }
}
