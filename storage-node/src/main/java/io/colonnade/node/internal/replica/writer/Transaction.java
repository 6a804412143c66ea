package io.colonnade.node.internal.replica.writer;

import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The store as it will be once the pending batch is committed. Cursors see later changes too. It
 * belongs to the writer's thread, and a task must not keep it.
 */
public final class Transaction implements StoreReader {
  /** Stands for a deleted key, by identity. */
  static final byte[] DELETED = {};

  private static final Space[] SPACES = Space.values();

  private record Undo(NavigableMap<byte[], byte[]> changes, byte[] key, byte @Nullable [] before) {}

  private final StoreReader store;
  private final List<NavigableMap<byte[], byte[]>> changesBySpace = new ArrayList<>();
  private final List<Undo> undoOfTask = new ArrayList<>();
  private @Nullable ReadAhead readAhead;
  private long bytes;
  private int buried;

  Transaction(StoreReader store) {
    this.store = store;
    for (int i = 0; i < SPACES.length; i++) {
      changesBySpace.add(new TreeMap<>(Arrays::compareUnsigned));
    }
  }

  public void put(Space space, byte[] key, byte[] value) {
    NavigableMap<byte[], byte[]> changes = changes(space);
    undoOfTask.add(new Undo(changes, key, changes.put(key, value)));
    bytes += key.length + value.length;
  }

  public void delete(Space space, byte[] key) {
    put(space, key, DELETED);
  }

  @Override
  public byte @Nullable [] get(Space space, byte[] key) {
    byte[] pending = changes(space).get(key);
    if (pending != null) {
      return pending == DELETED ? null : pending;
    }
    return space == Space.DATA && readAhead != null && readAhead.isCurrentFor(key)
        ? readAhead.value()
        : store.get(space, key);
  }

  /** Notes that an entry which slices walk over is being replaced or removed. */
  public void bury() {
    buried++;
  }

  int buried() {
    return buried;
  }

  /** Spares the present task one read of the store. */
  public void offer(@Nullable ReadAhead read) {
    readAhead = read;
  }

  @Override
  public Cursor cursor(Space space) {
    return new OverlayCursor(store.cursor(space), changes(space));
  }

  /** Pending keys of other prefixes may show, so the caller must check its own bounds. */
  @Override
  public Cursor prefixCursor() {
    return new OverlayCursor(store.prefixCursor(), changes(Space.DATA));
  }

  void beginTask() {
    undoOfTask.clear();
    readAhead = null;
  }

  /** Takes back what the present task has changed. */
  void abortTask() {
    for (int i = undoOfTask.size() - 1; i >= 0; i--) {
      Undo undo = undoOfTask.get(i);
      if (undo.before == null) {
        undo.changes.remove(undo.key);
      } else {
        undo.changes.put(undo.key, undo.before);
      }
    }
  }

  long bytes() {
    return bytes;
  }

  NavigableMap<byte[], byte[]> changes(Space space) {
    return changesBySpace.get(space.ordinal());
  }

  Batch toBatch() {
    Batch batch = new Batch();
    for (Space space : SPACES) {
      changes(space)
          .forEach(
              (key, value) -> {
                if (value == DELETED) {
                  batch.delete(space, key);
                } else {
                  batch.put(space, key, value);
                }
              });
    }
    return batch;
  }
}
