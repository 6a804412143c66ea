package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.replica.writer.Transaction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Removes, between two keys of one partition, the stored data that its deletions hide. */
final class Sweep implements AutoCloseable {
  private final PartitionEditor editor;
  private final Transaction transaction;
  private final Keys keys;
  private @Nullable StoredRanges ranges;
  private boolean removedRange;
  private int visited;

  // The row that the last entry belonged to, and the deletion over it.
  private byte[] rowKey = {};
  private Row row = Row.EMPTY;
  private Stamp covering = Stamp.NONE;

  Sweep(PartitionEditor editor) {
    this.editor = editor;
    transaction = editor.transaction();
    keys = editor.keys();
  }

  /** Visits at most {@code limit} entries. Returns the key to go on from, or null if it is done. */
  byte @Nullable [] run(byte[] from, byte[] to, int limit) {
    byte[] rest;
    try (Walker walker = new Walker(transaction.prefixCursor())) {
      for (walker.seek(from); walker.isBefore(to) && visited < limit; walker.next()) {
        visit(walker.key(), walker.value());
        visited++;
      }
      rest = walker.isBefore(to) ? walker.key() : null;
    }
    if (removedRange) {
      editor.recheckRanges();
    }
    return rest;
  }

  int visited() {
    return visited;
  }

  @Override
  public void close() {
    if (ranges != null) {
      ranges.close();
    }
  }

  private void visit(byte[] key, byte[] value) {
    if (keys.sectionOf(key) == Keys.RANGES) {
      RangeTombstone range = Entries.decodeRange(keys, key, value);
      if (editor.head().deletion().hides(range.deletion())) {
        editor.removeRange(range);
        removedRange = true;
      }
    } else if (Entries.isElement(value)) {
      byte[] owner = Entries.rowKeyOf(key, value);
      if (!Arrays.equals(owner, rowKey)) {
        enterRow(owner, editor.row(owner));
      }
      Cell element = Entries.decodeElement(key, value);
      if (isHidden(element)) {
        editor.removeElement(rowKey, element);
      }
    } else {
      enterRow(key, editor.isHead(key) ? editor.head().row() : Entries.decodeRow(keys, key, value));
      sweepRow();
    }
  }

  private void enterRow(byte[] key, Row stored) {
    rowKey = key;
    row = stored;
    covering = editor.head().deletion();
    if (editor.head().hasRanges() && !editor.isHead(key)) {
      if (ranges == null) {
        ranges = new StoredRanges(transaction, keys);
      }
      covering = covering.max(ranges.deletionAt(stored.clustering().key()));
    }
  }

  private void sweepRow() {
    Row kept = row.under(covering);
    if (kept.isEmpty() && kept.clustering().hasSpelling() && !hasVisibleElement()) {
      editor.replaceRow(rowKey, row, Row.EMPTY);
    } else if (!kept.equals(row)) {
      editor.replaceRow(rowKey, row, kept);
    }
  }

  private boolean hasVisibleElement() {
    try (Walker walker = new Walker(transaction.prefixCursor())) {
      walker.seek(Keys.successor(rowKey));
      for (; walker.isValid() && Keys.isElementOf(rowKey, walker.key()); walker.next()) {
        if (!isHidden(Entries.decodeElement(walker.key(), walker.value()))) {
          return true;
        }
      }
      return false;
    }
  }

  private boolean isHidden(Cell element) {
    return covering.hides(element.stamp()) || row.hides(element);
  }
}
