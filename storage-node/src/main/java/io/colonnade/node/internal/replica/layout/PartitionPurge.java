package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.schema.Table;
import org.jspecify.annotations.Nullable;

/**
 * Forgets tombstones and dead cells. The caller must know that this is safe: that every replica
 * holds them, and that nothing which they hide can still arrive.
 */
public final class PartitionPurge {
  private final PartitionEditor editor;

  private PartitionPurge(Transaction transaction, Keys keys) {
    editor = new PartitionEditor(transaction, keys);
  }

  /**
   * Removes each deletion, marker and cell of {@code dead} that is still stored with the same
   * stamp, and leaves whatever has replaced one. Its cells may be stubs.
   *
   * @return false if hidden data is still being swept from the partition. The sweep has then been
   *     advanced and nothing purged, so call again in a later task.
   */
  public static boolean purge(Transaction transaction, Table table, Partition dead) {
    Keys keys = new Keys(table.storageId(), dead.key());
    if (Sweeps.resumeIn(transaction, keys)) {
      return false;
    }
    PartitionPurge purge = new PartitionPurge(transaction, keys);
    purge.purgeRow(keys.head(), dead.staticRow());
    for (Row row : dead.rows()) {
      purge.purgeRow(
          Shape.isClustered(table) ? keys.row(row.clustering().key()) : keys.head(), row);
    }
    dead.ranges().forEach(purge::purgeRange);
    if (!dead.ranges().isEmpty()) {
      purge.editor.recheckRanges();
    }
    if (!dead.deletion().isNone() && dead.deletion().equals(purge.editor.head().deletion())) {
      purge.editor.setDeletion(Stamp.NONE);
    }
    return true;
  }

  private void purgeRange(RangeTombstone dead) {
    for (RangeTombstone stored : editor.rangesAround(dead)) {
      if (stored.deletion().equals(dead.deletion())) {
        editor.removeRange(stored);
        if (Keys.isBefore(stored.start(), dead.start())) {
          editor.putRange(new RangeTombstone(stored.start(), dead.start(), stored.deletion()));
        }
        if (Keys.isBefore(dead.end(), stored.end())) {
          editor.putRange(new RangeTombstone(dead.end(), stored.end(), stored.deletion()));
        }
      }
    }
  }

  private void purgeRow(byte[] rowKey, Row dead) {
    if (dead.isEmpty()) {
      return;
    }
    for (Cell cell : dead.cells()) {
      Cell stored = cell.isElement() ? editor.element(rowKey, cell) : null;
      if (stored != null && hasSameStamp(stored, cell)) {
        editor.removeElement(rowKey, stored);
      }
    }
    Row stored = editor.row(rowKey);
    Row kept =
        new Row(
            stored.clustering(),
            stored.marker().equals(dead.marker()) ? Stamp.NONE : stored.marker(),
            stored.deletion().equals(dead.deletion()) ? Stamp.NONE : stored.deletion(),
            stored.rewrite(c -> hasSameStamp(c, dead.cell(c.column())) ? null : c).cells());
    if (!kept.equals(stored)) {
      editor.replaceRow(rowKey, stored, kept);
    }
    if (kept.isEmpty() && kept.clustering().hasSpelling()) {
      Sweeps.sweep(editor, rowKey, Keys.successor(rowKey), 1);
    }
  }

  private static boolean hasSameStamp(Cell stored, @Nullable Cell dead) {
    return dead != null && stored.stamp().equals(dead.stamp());
  }
}
