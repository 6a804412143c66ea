package io.colonnade.node.internal.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.colonnade.node.internal.storage.StorageException.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.StampedLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Checkpoint;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** The store on disk: one RocksDB database, with a column family for each {@link Space}. */
public final class RocksStore implements Store {
  private static final long RESERVE_BEYOND_MEMTABLES = 32 << 20;
  private static final long MIN_FLUSH_BYTES = 8 << 20;

  private final RocksTuning tuning;
  private final RocksDB db;
  private final List<ColumnFamilyHandle> families;
  private final int[] familyIds;
  private final DiskReserve reserve;
  private final SyncMark mark;
  private final RecentEntries recent;
  private final ReadOptions reads;
  private final ReadOptions prefixReads;
  private final StoreReader cached;
  private final WriteOptions syncedWrites;
  private final WriteOptions unsyncedWrites;

  /** Held for reading around each use of native memory, since use after closing kills the JVM. */
  private final StampedLock inUse = new StampedLock();

  private final AtomicBoolean closed = new AtomicBoolean();

  private RocksStore(
      RocksTuning tuning,
      RocksDB db,
      List<ColumnFamilyHandle> families,
      SyncMark mark,
      LongSupplier usableBytes) {
    this.mark = mark;
    this.tuning = tuning;
    this.db = db;
    this.families = families;
    familyIds = families.stream().mapToInt(ColumnFamilyHandle::getID).toArray();
    reserve = new DiskReserve(usableBytes, tuning.allMemtablesBytes() + RESERVE_BEYOND_MEMTABLES);
    recent =
        new RecentEntries(
            Math.min(tuning.allMemtablesBytes() / 6, Runtime.getRuntime().maxMemory() / 32));
    reads = tuning.sharedReads(false, false);
    prefixReads = tuning.sharedReads(false, true);
    cached = new CachedReader(tuning.sharedReads(true, false), tuning.sharedReads(true, true));
    syncedWrites = tuning.writes(true);
    unsyncedWrites = tuning.writes(false);
  }

  /**
   * Unpacks and loads the native library. Calling it early, on a spare thread, speeds the start.
   */
  public static void loadLibrary() {
    RocksDB.loadLibrary();
  }

  /** See {@link Stores#open}. */
  static RocksStore open(Path folder, long memoryBytes) {
    return open(folder, memoryBytes, folder.toFile()::getUsableSpace);
  }

  static RocksStore open(Path folder, long memoryBytes, LongSupplier usableBytes) {
    int format = FormatFile.checkOrCreate(folder);
    loadLibrary();
    SyncMark mark = new SyncMark(folder);
    RocksTuning tuning = new RocksTuning(memoryBytes);
    List<ColumnFamilyDescriptor> descriptors = new ArrayList<>();
    for (Space space : Space.values()) {
      descriptors.add(new ColumnFamilyDescriptor(familyName(space), tuning.family(space)));
    }
    List<ColumnFamilyHandle> families = new ArrayList<>();
    RocksDB db;
    try {
      db = RocksDB.open(tuning.database(), folder.toString(), descriptors, families);
    } catch (RocksDBException e) {
      tuning.close();
      mark.close();
      throw RocksErrors.translateOpening(e, folder);
    }
    RocksStore store = new RocksStore(tuning, db, families, mark, usableBytes);
    try {
      // Each format reads the data of those before it as it is. Only now is the folder locked.
      if (format < FormatFile.VERSION) {
        FormatFile.create(folder);
      }
      mark.requireRecovered(db.getLatestSequenceNumber());
    } catch (StorageException e) {
      store.close();
      throw e;
    }
    return store;
  }

  @Override
  public byte @Nullable [] get(Space space, byte[] key) {
    return get(space, key, reads);
  }

  @Override
  public StoreReader cached() {
    return cached;
  }

  @Override
  public Cursor cursor(Space space) {
    return cursor(space, reads);
  }

  @Override
  public Cursor prefixCursor() {
    return cursor(Space.DATA, prefixReads);
  }

  @Override
  public Snapshot snapshot() {
    return new RocksSnapshot(false);
  }

  @Override
  public Snapshot cachedSnapshot() {
    return new RocksSnapshot(true);
  }

  @Override
  public void write(Batch batch) {
    admit(batch);
    writeAdmitted(batch);
  }

  /** Like {@link #write}, but it may use the disk's reserve. */
  void writeAdmitted(Batch batch) {
    write(batch, true);
  }

  @Override
  public void writeUnsynced(Batch batch) {
    admit(batch);
    write(batch, false);
  }

  @Override
  public void reclaim(Space space, byte[] from, byte[] to) {
    enter();
    try (CompactRangeOptions options = new CompactRangeOptions()) {
      options.setExclusiveManualCompaction(false);
      db.compactRange(family(space), from, to, options);
    } catch (RocksDBException e) {
      if (!closed.get()) {
        throw RocksErrors.translate(e);
      }
    } finally {
      leave();
    }
  }

  /**
   * A memtable holds rows in the order of their arrival, so a slice of it misses every CPU cache.
   */
  @Override
  public void flushSoon() {
    enter();
    try (FlushOptions options = new FlushOptions().setWaitForFlush(false)) {
      if (db.getAggregatedLongProperty("rocksdb.cur-size-active-mem-table") > MIN_FLUSH_BYTES) {
        db.flush(options, families);
      }
    } catch (RocksDBException e) {
      throw RocksErrors.translate(e);
    } finally {
      leave();
    }
  }

  @Override
  public void checkpoint(Path folder) {
    enter();
    try (Checkpoint checkpoint = Checkpoint.create(db)) {
      checkpoint.createCheckpoint(folder.toString());
      FormatFile.create(folder);
    } catch (RocksDBException e) {
      throw new StorageException(Kind.IO, "Cannot copy the store to " + folder + ": " + e, e);
    } finally {
      leave();
    }
  }

  /** Waits for open cursors and snapshots. Later calls fail with a {@link StorageException}. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    db.cancelAllBackgroundWork(false);
    inUse.asWriteLock().lock();
    families.forEach(ColumnFamilyHandle::close);
    db.close();
    tuning.close();
    mark.close();
  }

  private byte @Nullable [] get(Space space, byte[] key, ReadOptions options) {
    enter();
    try {
      return db.get(family(space), options, key);
    } catch (RocksDBException e) {
      throw RocksErrors.translate(e);
    } finally {
      leave();
    }
  }

  private Cursor cursor(Space space, ReadOptions options) {
    enter();
    return new RocksCursor(db.newIterator(family(space), options), this::release);
  }

  private void release(RocksIterator iterator) {
    iterator.close();
    leave();
  }

  /** Throws if the batch would leave too little of the disk. */
  void admit(Batch batch) {
    reserve.admit(batch);
  }

  private void write(Batch batch, boolean sync) {
    enter();
    boolean applied = false;
    try (WriteBatch encoded = RocksBatches.encode(batch, familyIds)) {
      // Taken beforehand, since another thread's unsynced write may follow this one at once.
      long endsNoEarlierThan = db.getLatestSequenceNumber() + batch.changes().size();
      db.write(sync ? syncedWrites : unsyncedWrites, encoded);
      applied = true;
      if (sync) {
        mark.advanceTo(endsNoEarlierThan);
      }
    } catch (RocksDBException e) {
      throw RocksErrors.translate(e);
    } finally {
      leave();
      if (batch.touches(Space.DATA)) {
        recent.note(batch, applied);
      }
    }
  }

  private void enter() {
    if (closed.get() || inUse.tryReadLock() == 0) {
      throw new StorageException(Kind.IO, "The store is closed.", null);
    }
  }

  private void leave() {
    inUse.tryUnlockRead();
  }

  private ColumnFamilyHandle family(Space space) {
    return families.get(space.ordinal());
  }

  private static byte[] familyName(Space space) {
    return space == Space.DATA
        ? RocksDB.DEFAULT_COLUMN_FAMILY
        : space.name().toLowerCase(Locale.ROOT).getBytes(US_ASCII);
  }

  private final class CachedReader implements StoreReader {
    private final ReadOptions wholeOptions;
    private final ReadOptions prefixOptions;

    CachedReader(ReadOptions wholeOptions, ReadOptions prefixOptions) {
      this.wholeOptions = wholeOptions;
      this.prefixOptions = prefixOptions;
    }

    @Override
    public byte @Nullable [] get(Space space, byte[] key) {
      byte[] value = space == Space.DATA ? recent.get(key) : null;
      return value != null ? value : RocksStore.this.get(space, key, wholeOptions);
    }

    @Override
    public Cursor cursor(Space space) {
      return RocksStore.this.cursor(space, wholeOptions);
    }

    @Override
    public Cursor prefixCursor() {
      return RocksStore.this.cursor(Space.DATA, prefixOptions);
    }
  }

  private final class RocksSnapshot implements Snapshot {
    private final boolean cachedOnly;
    private final org.rocksdb.Snapshot instant;
    private final ReadOptions prefixOptions;
    private @Nullable ReadOptions wholeOptions;

    /** A closed cursor's iterator, since making one costs as much as a seek. */
    private @Nullable RocksIterator spare;

    RocksSnapshot(boolean cachedOnly) {
      enter();
      this.cachedOnly = cachedOnly;
      instant = db.getSnapshot();
      prefixOptions = RocksTuning.reads(cachedOnly, true).setSnapshot(instant);
    }

    @Override
    public byte @Nullable [] get(Space space, byte[] key) {
      return RocksStore.this.get(space, key, prefixOptions);
    }

    @Override
    public Cursor cursor(Space space) {
      if (wholeOptions == null) {
        wholeOptions = RocksTuning.reads(cachedOnly, false).setSnapshot(instant);
      }
      return RocksStore.this.cursor(space, wholeOptions);
    }

    @Override
    public Cursor prefixCursor() {
      RocksIterator iterator = spare;
      spare = null;
      if (iterator == null) {
        enter();
        iterator = db.newIterator(family(Space.DATA), prefixOptions);
      }
      return new RocksCursor(iterator, this::keep);
    }

    private void keep(RocksIterator iterator) {
      if (spare == null && prefixOptions.isOwningHandle()) {
        spare = iterator;
      } else {
        release(iterator);
      }
    }

    @Override
    public void close() {
      if (!prefixOptions.isOwningHandle()) {
        return;
      }
      if (spare != null) {
        release(spare);
      }
      prefixOptions.close();
      if (wholeOptions != null) {
        wholeOptions.close();
      }
      db.releaseSnapshot(instant);
      leave();
    }
  }
}
