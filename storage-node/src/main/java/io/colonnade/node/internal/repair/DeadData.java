package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.replica.layout.Entries;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks out of stored entries what no query can see any more. */
final class DeadData {
  private final Table table;
  private final long cutOffSeconds;

  /** Dead is what was deleted, or had expired, by the cut-off, and any cell of a dropped column. */
  DeadData(Table table, long cutOffSeconds) {
    this.table = table;
    this.cutOffSeconds = cutOffSeconds;
  }

  /** The dead part of an entry, or null. Large values are loaded only if there is one. */
  @Nullable Partition of(StoreReader store, byte[] key, byte[] value) {
    return of(Entries.inspect(table, key, value)).isEmpty()
        ? null
        : of(Entries.toUpdate(table, store, key, value));
  }

  private Partition of(Partition stored) {
    return new Partition(
        stored.key(),
        ifDead(stored.deletion()),
        of(stored.staticRow()),
        stored.ranges().stream().filter(range -> isDead(range.deletion())).toList(),
        stored.rows().stream().map(this::of).filter(row -> !row.isEmpty()).toList());
  }

  private Row of(Row row) {
    List<Cell> cells =
        row.cells().stream()
            .filter(cell -> isDead(cell.stamp()) || table.columnById(cell.column()) == null)
            .toList();
    return new Row(row.clustering(), ifDead(row.marker()), ifDead(row.deletion()), cells);
  }

  private Stamp ifDead(Stamp stamp) {
    return isDead(stamp) ? stamp : Stamp.NONE;
  }

  private boolean isDead(Stamp stamp) {
    return (stamp.isDeletion() || stamp.isExpiring()) && stamp.seconds() <= cutOffSeconds;
  }
}
