package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.storage.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one partition's entries within a transaction, and keeps what depends on them in step:
 * the head's flag, and the large values behind stubs.
 */
final class PartitionEditor {
  private final Transaction transaction;
  private final Keys keys;
  private Head head;

  PartitionEditor(Transaction transaction, Keys keys) {
    this.transaction = transaction;
    this.keys = keys;
    head = Head.decode(transaction.get(Space.DATA, keys.head()));
  }

  Transaction transaction() {
    return transaction;
  }

  Keys keys() {
    return keys;
  }

  Head head() {
    return head;
  }

  void setDeletion(Stamp deletion) {
    setHead(new Head(deletion, head.hasRanges(), head.row()));
  }

  /** The stored row, without its elements. The key is a row's or the head's. */
  Row row(byte[] rowKey) {
    return isHead(rowKey)
        ? head.row()
        : Entries.decodeRow(keys, rowKey, transaction.get(Space.DATA, rowKey));
  }

  /** An empty row is stored only to keep the spelling of its clustering for its elements. */
  void replaceRow(byte[] rowKey, Row before, Row after) {
    for (int i = 0; i < before.cells().size(); i++) {
      Cell old = before.cells().get(i);
      if (old.isLarge()) {
        dropLargeUnlessReplaced(rowKey, old, after.cell(old.column()));
      }
    }
    for (int i = 0; i < after.cells().size(); i++) {
      storeLarge(rowKey, after.cells().get(i));
    }
    if (isHead(rowKey)) {
      setHead(new Head(head.deletion(), head.hasRanges(), after));
      return;
    }
    if (!before.isEmpty()) {
      transaction.bury();
    }
    if (after.isEmpty() && !after.clustering().hasSpelling()) {
      transaction.delete(Space.DATA, rowKey);
    } else {
      transaction.put(Space.DATA, rowKey, Entries.encodeRow(after));
    }
  }

  /** The stored element in the same place as this one, or null. */
  @Nullable Cell element(byte[] rowKey, Cell place) {
    byte[] key = Keys.cell(rowKey, place);
    byte[] value = transaction.get(Space.DATA, key);
    return value == null ? null : Entries.decodeElement(key, value);
  }

  void replaceElement(byte[] rowKey, @Nullable Cell before, Cell after) {
    if (before != null) {
      retire(rowKey, before, after);
    }
    storeLarge(rowKey, after);
    transaction.put(Space.DATA, Keys.cell(rowKey, after), Entries.encodeElement(after));
  }

  void removeElement(byte[] rowKey, Cell element) {
    retire(rowKey, element, null);
    transaction.delete(Space.DATA, Keys.cell(rowKey, element));
  }

  /** The stored range tombstones that overlap or touch this one. */
  List<RangeTombstone> rangesAround(RangeTombstone range) {
    List<RangeTombstone> around = new ArrayList<>();
    if (head.hasRanges()) {
      try (StoredRanges stored = new StoredRanges(transaction, keys)) {
        for (RangeTombstone next = stored.firstEndingAtOrAfter(range.start());
            next != null && !Keys.isBefore(range.end(), next.start());
            next = stored.next()) {
          around.add(next);
        }
      }
    }
    return around;
  }

  void putRange(RangeTombstone range) {
    transaction.put(Space.DATA, keys.range(range.end()), Entries.encodeRange(range));
    if (!head.hasRanges()) {
      setHead(new Head(head.deletion(), true, head.row()));
    }
  }

  /** Unless a range is put afterwards, {@link #recheckRanges} must follow. */
  void removeRange(RangeTombstone range) {
    transaction.delete(Space.DATA, keys.range(range.end()));
  }

  void recheckRanges() {
    try (StoredRanges stored = new StoredRanges(transaction, keys)) {
      if (stored.firstEndingAtOrAfter(new byte[0]) == null) {
        setHead(new Head(head.deletion(), false, head.row()));
      }
    }
  }

  boolean isHead(byte[] rowKey) {
    return keys.sectionOf(rowKey) == Keys.HEAD;
  }

  private void setHead(Head newHead) {
    head = newHead;
    if (newHead.isEmpty()) {
      transaction.delete(Space.DATA, keys.head());
    } else {
      transaction.put(Space.DATA, keys.head(), newHead.encode());
    }
  }

  private void retire(byte[] rowKey, Cell element, @Nullable Cell successor) {
    transaction.bury();
    if (element.isLarge()) {
      dropLargeUnlessReplaced(rowKey, element, successor);
    }
  }

  private void dropLargeUnlessReplaced(byte[] rowKey, Cell old, @Nullable Cell successor) {
    if (successor == null || !successor.isLarge()) {
      transaction.delete(Space.LARGE, Keys.cell(rowKey, old));
    }
  }

  private void storeLarge(byte[] rowKey, Cell cell) {
    if (cell.isLarge() && !cell.isStub()) {
      transaction.put(Space.LARGE, Keys.cell(rowKey, cell), cell.value());
    }
  }
}
