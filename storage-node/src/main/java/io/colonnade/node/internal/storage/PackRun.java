package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.Batch.Action;
import io.colonnade.node.internal.storage.Batch.Change;
import io.colonnade.node.internal.storage.PackingStore.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The leading changes of one prefix, merged with the stored values that they touch. It ends before
 * the first stored value that no change touches, so nothing else lies between its entries.
 */
final class PackRun {
  /** Packing may rewrite this many entries for each one that was replaced. */
  private static final int MAX_AMPLIFICATION = 4;

  private final List<Change> changes;
  private final List<byte[]> keys = new ArrayList<>();
  private final List<byte[]> values = new ArrayList<>();
  private final List<byte[]> oldStoredKeys = new ArrayList<>();
  private int taken;
  private int replaced;
  private int oldPacks;
  private int oldKeysDone;

  PackRun(List<Change> changes, Cursor stored) {
    this.changes = changes;
    for (boolean found = stored.seek(changes.get(0).key()); found; found = stored.next()) {
      Pack old = Pack.of(stored.key(), stored.value());
      takeBefore(old.key(0));
      if (compareNextTo(old.lastKey()) > 0) {
        return;
      }
      merge(old);
      if (taken == changes.size()) {
        return;
      }
    }
    while (taken < changes.size()) {
      take();
    }
  }

  int changesTaken() {
    return taken;
  }

  /** Replaces the stored values. Returns by how many the prefix's packs have grown. */
  int writeTo(Batch out, Limits limits) {
    boolean packs = replaced >= limits.minReplaced() && replaced * MAX_AMPLIFICATION >= keys.size();
    int newPacks = 0;
    for (int from = 0, to; from < keys.size(); from = to) {
      to = from + 1;
      int bytes = sizeOf(from);
      // The first entry stays alone. It is a head or a row, which is looked up by its key.
      while (packs
          && from > 0
          && to < keys.size()
          && to - from < limits.packEntries()
          && bytes + sizeOf(to) <= limits.packBytes()) {
        bytes += sizeOf(to++);
      }
      byte[] value = values.get(from);
      if (to - from > 1) {
        value = Pack.encode(keys.subList(from, to), values.subList(from, to), bytes);
        newPacks++;
      }
      put(out, keys.get(to - 1), value);
    }
    oldStoredKeys.listIterator(oldKeysDone).forEachRemaining(key -> out.delete(Space.DATA, key));
    return newPacks - oldPacks;
  }

  private void merge(Pack old) {
    oldStoredKeys.add(old.lastKey());
    oldPacks += old.size() > 1 ? 1 : 0;
    for (int i = 0; i < old.size(); i++) {
      if (takeBefore(old.key(i)) == 0) {
        take();
        replaced++;
      } else {
        keys.add(old.key(i));
        values.add(old.value(i));
      }
    }
  }

  /** Takes the changes before the key, and returns how the next one compares with it. */
  private int takeBefore(byte[] key) {
    int order;
    while ((order = compareNextTo(key)) < 0) {
      take();
    }
    return order;
  }

  private int compareNextTo(byte[] key) {
    return taken == changes.size() ? 1 : Arrays.compareUnsigned(changes.get(taken).key(), key);
  }

  private void take() {
    Change change = changes.get(taken++);
    if (change.action() == Action.PUT) {
      keys.add(change.key());
      values.add(change.operand());
    }
  }

  private int sizeOf(int entry) {
    return keys.get(entry).length + values.get(entry).length;
  }

  /** Puts a value, after deleting the old ones before it. One under the same key is overwritten. */
  private void put(Batch out, byte[] key, byte[] value) {
    for (; oldKeysDone < oldStoredKeys.size(); oldKeysDone++) {
      byte[] old = oldStoredKeys.get(oldKeysDone);
      int order = Arrays.compareUnsigned(old, key);
      if (order > 0) {
        break;
      }
      if (order < 0) {
        out.delete(Space.DATA, old);
      }
    }
    out.put(Space.DATA, key, value);
  }
}
