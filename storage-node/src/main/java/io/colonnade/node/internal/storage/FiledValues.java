package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.Batch.Action;
import io.colonnade.node.internal.storage.Batch.Change;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the pointers in {@link Space#LARGE} and {@link Space#FILED} in step with the files.
 *
 * <p>A value is on disk before its pointer is written. Both happen under this object's lock, so a
 * sealed file gains no more pointers. Each such batch is synced, so a crash brings back no pointer
 * to a file that has been deleted.
 */
final class FiledValues {
  /** Below this, one more sync costs more than RocksDB's two checksums and two copies. */
  private static final int MIN_BATCH_BYTES = 96 << 10;

  private final RocksStore store;
  private final ValueFiles files;
  private final ValueCache cache;

  FiledValues(RocksStore store, ValueFiles files, ValueCache cache) {
    this.store = store;
    this.files = files;
    this.cache = cache;
  }

  /** The value for what {@link Space#LARGE} holds. The caller has held a pin since before then. */
  byte[] resolve(byte[] stored, boolean cachedOnly) {
    if (!ValuePointer.isPointer(stored)) {
      return stored;
    }
    ValuePointer pointer = ValuePointer.decode(stored);
    byte[] value = cache.get(pointer);
    if (value == null) {
      if (cachedOnly) {
        throw new NotCachedException();
      }
      value = files.read(pointer);
      cache.offer(pointer, value);
    }
    return value;
  }

  /** Writes a batch. Returns the bytes of filed values that it has freed, where that is known. */
  synchronized long write(Batch batch) {
    List<byte[]> values =
        batch.changes().stream().filter(FiledValues::isLargePut).map(Change::operand).toList();
    boolean filing = values.stream().mapToLong(value -> value.length).sum() >= MIN_BATCH_BYTES;
    store.admit(batch);
    return write(batch, filing ? values : List.of());
  }

  /** A value as it was read from its file. */
  record Found(byte[] key, ValuePointer pointer, byte[] value) {}

  /** Copies values to the newest file, but not those that have been replaced or deleted since. */
  synchronized void move(List<Found> found, boolean mayUseReserve) {
    Batch batch = new Batch();
    for (Found each : found) {
      if (each.pointer.equals(pointerOf(each.key))) {
        batch.put(Space.LARGE, each.key, each.value);
      }
    }
    if (!batch.isEmpty()) {
      if (!mayUseReserve) {
        store.admit(batch);
      }
      write(batch, batch.changes().stream().map(Change::operand).toList());
    }
  }

  /** The sizes of the files that gain no more pointers. With {@code all}, that is every file. */
  synchronized Map<Long, Long> sealedFiles(boolean all) {
    if (all) {
      files.seal();
    }
    return files.sealed();
  }

  private long write(Batch batch, List<byte[]> toFile) {
    if (files.isEmpty() && toFile.isEmpty()) {
      store.writeAdmitted(batch);
      return 0;
    }
    Iterator<ValuePointer> pointers =
        (toFile.isEmpty() ? List.<ValuePointer>of() : files.append(toFile)).iterator();
    Batch stored = new Batch();
    long freed = 0;
    for (Change change : batch.changes()) {
      byte[] key = change.key();
      if (change.space() != Space.LARGE) {
        stored.add(change);
      } else if (change.action() == Action.DELETE_RANGE) {
        stored.add(change).deleteRange(Space.FILED, key, change.operand());
        freed++;
      } else {
        freed += forget(key);
        if (isLargePut(change) && pointers.hasNext()) {
          byte[] pointer = pointers.next().encode();
          stored.put(Space.LARGE, key, pointer).put(Space.FILED, key, pointer);
        } else {
          stored.add(change).delete(Space.FILED, key);
        }
      }
    }
    store.writeAdmitted(stored);
    return freed;
  }

  private int forget(byte[] key) {
    ValuePointer old = pointerOf(key);
    if (old == null) {
      return 0;
    }
    cache.forget(old);
    return old.length();
  }

  private @Nullable ValuePointer pointerOf(byte[] key) {
    byte[] stored = store.get(Space.FILED, key);
    return stored == null ? null : ValuePointer.decode(stored);
  }

  private static boolean isLargePut(Change change) {
    return change.space() == Space.LARGE && change.action() == Action.PUT;
  }
}
