package io.colonnade.node.internal.replica.writer;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.replica.writer.Changes.Change;
import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Snapshot;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The store as it will be once the pending batch is committed. Cursors see later changes too. It
 * belongs to the writer's thread, and a task must not keep it.
 */
public final class Transaction implements StoreReader {
  /** Stands for a deleted key, by identity. */
  static final byte[] DELETED = {};

  private record Undo(Change change, byte @Nullable [] before) {}

  private final Store store;
  private @Nullable Snapshot snapshot;
  private final Map<Space, Changes> changesBySpace = new EnumMap<>(Space.class);
  private final List<Undo> undoOfTask = new ArrayList<>();
  private @Nullable ReadAhead readAhead;
  private long bytes;
  private int buried;

  Transaction(Store store) {
    this.store = store;
  }

  public void put(Space space, byte[] key, byte[] value) {
    Change change = changes(space).of(key);
    undoOfTask.add(new Undo(change, change.value));
    change.value = value;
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
        : stored().get(space, key);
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
    return new OverlayCursor(stored().cursor(space), changes(space));
  }

  /** Pending keys of other prefixes may show, so the caller must check its own bounds. */
  @Override
  public Cursor prefixCursor() {
    return new OverlayCursor(stored().prefixCursor(), changes(Space.DATA));
  }

  /** A snapshot reuses the work of one read for the next. Many batches need none. */
  private StoreReader stored() {
    if (snapshot == null) {
      snapshot = store.snapshot();
    }
    return snapshot;
  }

  /** Call when the last task has run. */
  void endReads() {
    if (snapshot != null) {
      snapshot.close();
    }
  }

  void beginTask() {
    undoOfTask.clear();
    readAhead = null;
  }

  /** Takes back what the present task has changed. */
  void abortTask() {
    for (int i = undoOfTask.size() - 1; i >= 0; i--) {
      Undo undo = undoOfTask.get(i);
      undo.change.value = undo.before;
    }
  }

  long bytes() {
    return bytes;
  }

  /** A data key for each table and token that has changed, in order. */
  List<byte[]> changedPrefixes() {
    List<byte[]> keys = new ArrayList<>();
    byte[] last = null;
    for (Change change = changes(Space.DATA).first(); change != null; change = change.next()) {
      if (last == null || !Space.samePrefix(last, change.key)) {
        last = change.key;
        keys.add(last);
      }
    }
    return keys;
  }

  private Changes changes(Space space) {
    return changesBySpace.computeIfAbsent(space, unused -> new Changes());
  }

  Batch toBatch() {
    Batch batch = new Batch();
    changesBySpace.forEach(
        (space, changes) -> {
          for (Change change = changes.first(); change != null; change = change.next()) {
            if (change.value == DELETED) {
              batch.delete(space, change.key);
            } else {
              batch.put(space, change.key, requireNonNull(change.value));
            }
          }
        });
    return batch;
  }
}
