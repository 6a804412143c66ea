package io.colonnade.node.internal.storage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A store on the heap, for the simulation and for tests. It can lose power, fill up and miss its
 * cache. Closing it keeps the contents, so that a restarted node can use it again.
 */
public final class MemoryStore implements Store {
  private final List<Batch> unsynced = new ArrayList<>();
  private final Contents durable = new Contents();
  private Contents current = new Contents();
  private int readersOfCurrent;
  private boolean full;
  private BooleanSupplier cacheMiss = () -> false;

  /** Loses power: every batch written since the last sync is gone. */
  public void crash() {
    crash(0);
  }

  /** Loses power, after the first {@code surviving} unsynced batches happened to reach the disk. */
  public synchronized void crash(int surviving) {
    unsynced.stream().limit(surviving).forEach(durable::apply);
    unsynced.clear();
    current = durable.copy();
    readersOfCurrent = 0;
  }

  /** While full, every write fails. */
  public synchronized void setFull(boolean full) {
    this.full = full;
  }

  /** Decides, for each read that must not wait, whether it misses the cache. */
  public synchronized void setCacheMiss(BooleanSupplier cacheMiss) {
    this.cacheMiss = cacheMiss;
  }

  @Override
  public synchronized byte @Nullable [] get(Space space, byte[] key) {
    return current.of(space).get(key);
  }

  @Override
  public synchronized StoreReader cached() {
    requireCached();
    return this;
  }

  @Override
  public Cursor cursor(Space space) {
    Frozen frozen = freeze();
    return new MapCursor(frozen.contents.of(space), false, frozen::close);
  }

  @Override
  public Cursor prefixCursor() {
    Frozen frozen = freeze();
    return new MapCursor(frozen.contents.of(Space.DATA), true, frozen::close);
  }

  @Override
  public Snapshot snapshot() {
    return freeze();
  }

  @Override
  public synchronized Snapshot cachedSnapshot() {
    requireCached();
    return freeze();
  }

  @Override
  public synchronized void write(Batch batch) {
    writeUnsynced(batch);
    unsynced.forEach(durable::apply);
    unsynced.clear();
  }

  @Override
  public synchronized void writeUnsynced(Batch batch) {
    if (full) {
      throw new StorageException(StorageException.Kind.FULL, "The disk is full.", null);
    }
    if (readersOfCurrent > 0) {
      current = current.copy();
      readersOfCurrent = 0;
    }
    current.apply(batch);
    unsynced.add(batch);
  }

  @Override
  public void reclaim(Space space, byte[] from, byte[] to) {}

  @Override
  public void flushSoon() {}

  @Override
  public void checkpoint(Path folder) {
    throw new UnsupportedOperationException("A store in memory has no files to copy.");
  }

  @Override
  public void close() {}

  private void requireCached() {
    if (cacheMiss.getAsBoolean()) {
      throw new NotCachedException();
    }
  }

  private synchronized Frozen freeze() {
    readersOfCurrent++;
    return new Frozen(current);
  }

  private synchronized void release(Contents contents) {
    if (contents == current) {
      readersOfCurrent--;
    }
  }

  /** Contents that no write will touch: a write copies them first while anyone reads them. */
  private final class Frozen implements Snapshot {
    private final Contents contents;

    Frozen(Contents contents) {
      this.contents = contents;
    }

    @Override
    public byte @Nullable [] get(Space space, byte[] key) {
      return contents.of(space).get(key);
    }

    @Override
    public Cursor cursor(Space space) {
      return new MapCursor(contents.of(space), false, () -> {});
    }

    @Override
    public Cursor prefixCursor() {
      return new MapCursor(contents.of(Space.DATA), true, () -> {});
    }

    @Override
    public void close() {
      release(contents);
    }
  }

  private static final class Contents {
    private final Map<Space, NavigableMap<byte[], byte[]>> spaces = new EnumMap<>(Space.class);

    Contents() {
      for (Space space : Space.values()) {
        spaces.put(space, new TreeMap<>(Arrays::compareUnsigned));
      }
    }

    NavigableMap<byte[], byte[]> of(Space space) {
      return Objects.requireNonNull(spaces.get(space));
    }

    void apply(Batch batch) {
      for (Batch.Change change : batch.changes()) {
        NavigableMap<byte[], byte[]> keys = of(change.space());
        switch (change.action()) {
          case PUT -> keys.put(change.key(), change.operand());
          case DELETE -> keys.remove(change.key());
          case DELETE_RANGE -> keys.subMap(change.key(), change.operand()).clear();
        }
      }
    }

    Contents copy() {
      Contents copy = new Contents();
      spaces.forEach((space, keys) -> copy.of(space).putAll(keys));
      return copy;
    }
  }
}
