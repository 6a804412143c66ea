package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges an update into what is stored. It reads only the entries that the update touches. */
final class PartitionMerge {
  private final Table table;
  private final PartitionEditor editor;
  private final Keys keys;
  private int sweepLimit;

  private PartitionMerge(Transaction transaction, Table table, Partition update) {
    this.table = table;
    keys = new Keys(table.storageId(), update.key());
    editor = new PartitionEditor(transaction, keys);
    // An update that replaces a partition with as many rows is always swept at once.
    sweepLimit = Sweeps.STEP + update.rows().size();
  }

  /** Returns whether a sweep may have been left for {@link Sweeps#resume}. */
  static boolean merge(Transaction transaction, Table table, Partition update) {
    PartitionMerge merge = new PartitionMerge(transaction, table, update);
    merge.mergeDeletion(update.deletion());
    for (int i = 0; i < update.ranges().size(); i++) {
      merge.mergeRange(update.ranges().get(i));
    }
    if (!update.staticRow().isEmpty()) {
      merge.mergeRow(merge.keys.head(), update.staticRow(), merge.editor.head().deletion());
    }
    merge.mergeRows(update.rows());
    return merge.sweepLimit == 0;
  }

  private void mergeDeletion(Stamp deletion) {
    Head head = editor.head();
    if (deletion.compareTo(head.deletion()) <= 0) {
      return;
    }
    editor.setDeletion(deletion);
    if (!Shape.isOneEntry(table)) {
      sweep(keys.head(), keys.end());
    } else {
      editor.replaceRow(keys.head(), head.row(), head.row().under(deletion));
    }
  }

  private void mergeRange(RangeTombstone range) {
    if (editor.head().deletion().hides(range.deletion())) {
      return;
    }
    List<RangeTombstone> before = editor.rangesAround(range);
    List<RangeTombstone> after = RangeTombstone.merge(before, List.of(range));
    if (!after.equals(before)) {
      before.forEach(editor::removeRange);
      // Splitting a range that waits for its sweep would move a piece of it behind the sweep.
      Stamp deletion = editor.head().deletion();
      after.stream().filter(piece -> !deletion.hides(piece.deletion())).forEach(editor::putRange);
      sweep(keys.row(range.start()), keys.row(range.end()));
    }
  }

  private void mergeRows(List<Row> rows) {
    Stamp deletion = editor.head().deletion();
    boolean clustered = Shape.isClustered(table);
    boolean hasRanges = editor.head().hasRanges() && !rows.isEmpty();
    try (StoredRanges ranges = hasRanges ? new StoredRanges(editor.transaction(), keys) : null) {
      for (int i = 0; i < rows.size(); i++) {
        byte[] clustering = rows.get(i).clustering().key();
        Stamp covering = ranges == null ? deletion : deletion.max(ranges.deletionAt(clustering));
        mergeRow(clustered ? keys.row(clustering) : keys.head(), rows.get(i), covering);
      }
    }
  }

  private void mergeRow(byte[] rowKey, Row update, Stamp covering) {
    Row visible = update.under(covering);
    if (visible.isEmpty() && !update.isEmpty()) {
      return;
    }
    Row stored = editor.row(rowKey);
    Row merged = withTiesLoaded(rowKey, stored, visible).merge(visible).under(covering);
    boolean hasElements = merged.hasElements();
    Row entry = hasElements ? merged.rewrite(cell -> cell.isElement() ? null : cell) : merged;
    if (!entry.equals(stored) || entry.clustering().hasSpelling()) {
      editor.replaceRow(rowKey, stored, entry);
      sweepElements(rowKey, stored, entry);
    }
    if (hasElements) {
      for (Cell cell : merged.cells()) {
        if (cell.isElement()) {
          mergeElement(rowKey, cell);
        }
      }
    }
  }

  /** Only a tie of stamps is decided by the values, so only then is a large one fetched. */
  private Row withTiesLoaded(byte[] rowKey, Row stored, Row update) {
    if (!stored.hasStubs()) {
      return stored;
    }
    return stored.rewrite(
        cell -> ties(cell, update.cell(cell.column())) ? load(rowKey, cell) : cell);
  }

  private void mergeElement(byte[] rowKey, Cell element) {
    Cell stored = editor.element(rowKey, element);
    if (stored == null) {
      editor.replaceElement(rowKey, null, element);
      return;
    }
    Cell winner = Cell.merge(ties(stored, element) ? load(rowKey, stored) : stored, element);
    if (!winner.equals(stored) || (winner.isLarge() && !winner.isStub())) {
      editor.replaceElement(rowKey, stored, winner);
    }
  }

  /** Sweeps the elements under the deletions that the row has gained. */
  private void sweepElements(byte[] rowKey, Row before, Row after) {
    if (!Shape.storesElements(table)) {
      return;
    }
    if (!after.deletion().equals(before.deletion())) {
      sweep(Keys.column(rowKey, 0), Keys.column(rowKey, Integer.MAX_VALUE));
      return;
    }
    for (Cell cell : after.cells()) {
      Column column = table.columnById(cell.column());
      if (cell.stamp().isDeletion()
          && (column == null || column.isMultiCell())
          && !cell.equals(before.cell(cell.column()))) {
        sweep(Keys.column(rowKey, cell.column()), Keys.column(rowKey, cell.column() + 1));
      }
    }
  }

  private void sweep(byte[] from, byte[] to) {
    sweepLimit = Sweeps.sweep(editor, from, to, sweepLimit);
  }

  private Cell load(byte[] rowKey, Cell cell) {
    return Entries.load(editor.transaction(), rowKey, cell);
  }

  private static boolean ties(Cell stored, @Nullable Cell update) {
    return update != null && stored.stamp().equals(update.stamp());
  }
}
