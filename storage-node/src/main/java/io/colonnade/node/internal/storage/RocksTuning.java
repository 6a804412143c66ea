package io.colonnade.node.internal.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Properties;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.ReadOptions;
import org.rocksdb.ReadTier;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteBufferManager;
import org.rocksdb.WriteOptions;

/** RocksDB's options for one memory budget. It owns the native objects that it hands out. */
final class RocksTuning implements AutoCloseable {
  private static final long MIB = 1 << 20;

  private final Deque<AbstractNativeReference> owned = new ArrayDeque<>();
  private final Cache cache;
  private final long memtableBytes;
  private final long largeCacheBytes;

  /** A quarter caches large values. Memtables, indexes and filters are charged to the rest. */
  RocksTuning(long memoryBytes) {
    largeCacheBytes = memoryBytes / 4;
    cache = own(new LRUCache(memoryBytes - largeCacheBytes, 3, false, 0.3));
    memtableBytes = fileBytes(memoryBytes);
  }

  /** The size of a memtable, and of each file. */
  static long fileBytes(long memoryBytes) {
    return Math.min(64 * MIB, Math.max(MIB, memoryBytes / 8));
  }

  /** The most that all memtables hold together, and so the most that flushing them writes. */
  long allMemtablesBytes() {
    return 3 * memtableBytes;
  }

  DBOptions database() {
    return own(new DBOptions())
        .setCreateIfMissing(true)
        .setCreateMissingColumnFamilies(true)
        .setWriteBufferManager(own(new WriteBufferManager(allMemtablesBytes(), cache)))
        .setMaxTotalWalSize(4 * memtableBytes)
        .setMaxBackgroundJobs(Math.max(2, Runtime.getRuntime().availableProcessors() / 2))
        // Overwriting an old log syncs twice as fast as growing a new one. A log is free for that
        // only once all families have flushed, and needs this recovery mode: see SyncMark.
        .setRecycleLogFileNum(2)
        .setAtomicFlush(true)
        .setWalRecoveryMode(WALRecoveryMode.PointInTimeRecovery)
        .setAllowConcurrentMemtableWrite(false)
        .setEnableWriteThreadAdaptiveYield(false)
        .setAvoidUnnecessaryBlockingIO(true)
        .setAllowFAllocate(false)
        .setMaxFileOpeningThreads(1)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setKeepLogFileNum(3)
        .setMaxLogFileSize(4 * MIB)
        .setStatsDumpPeriodSec(0)
        .setStatsPersistPeriodSec(0);
  }

  ColumnFamilyOptions family(Space space) {
    ColumnFamilyOptions options =
        own(space == Space.LARGE ? withBlobCache() : new ColumnFamilyOptions())
            .setWriteBufferSize(memtableBytes)
            .setArenaBlockSize(memtableBytes / 64)
            // A file's filter and index are cached whole, so a small cache needs small files.
            .setTargetFileSizeBase(memtableBytes)
            .setMaxBytesForLevelBase(4 * memtableBytes)
            .setCompressionType(CompressionType.LZ4_COMPRESSION)
            .setTableFormatConfig(
                new BlockBasedTableConfig()
                    .setBlockCache(cache)
                    .setFilterPolicy(own(new BloomFilter(10)))
                    .setCacheIndexAndFilterBlocks(true)
                    .setPinL0FilterAndIndexBlocksInCache(true));
    return switch (space) {
      case DATA -> withMemtableFilter(options).useCappedPrefixExtractor(Space.PREFIX_LENGTH);
      case PAXOS, PACKED -> withMemtableFilter(options);
      case LARGE ->
          options
              .setEnableBlobFiles(true)
              .setMinBlobSize(ValuePointer.BYTES + 1)
              .setBlobFileSize(memtableBytes)
              .setEnableBlobGarbageCollection(true)
              .setBlobGarbageCollectionForceThreshold(0.5);
      case BACKLOG, CLUSTER, FILED -> options;
    };
  }

  WriteOptions writes(boolean sync) {
    return own(new WriteOptions()).setSync(sync);
  }

  /** Options that live as long as the store. */
  ReadOptions sharedReads(boolean cachedOnly, boolean withinPrefix) {
    return own(reads(cachedOnly, withinPrefix));
  }

  /** Options for the caller to close. */
  static ReadOptions reads(boolean cachedOnly, boolean withinPrefix) {
    ReadOptions options = new ReadOptions();
    if (cachedOnly) {
      options.setReadTier(ReadTier.BLOCK_CACHE_TIER);
    }
    return withinPrefix ? options.setPrefixSameAsStart(true) : options.setTotalOrderSeek(true);
  }

  @Override
  public void close() {
    owned.forEach(AbstractNativeReference::close);
  }

  /** The Java binding has no setter for it. */
  private ColumnFamilyOptions withBlobCache() {
    Properties settings = new Properties();
    settings.setProperty("blob_cache", "{capacity=" + largeCacheBytes + ";num_shard_bits=1}");
    return requireNonNull(ColumnFamilyOptions.getColumnFamilyOptionsFromProps(settings));
  }

  private static ColumnFamilyOptions withMemtableFilter(ColumnFamilyOptions options) {
    return options.setMemtablePrefixBloomSizeRatio(0.02).setMemtableWholeKeyFiltering(true);
  }

  private <T extends AbstractNativeReference> T own(T resource) {
    owned.push(resource);
    return resource;
  }
}
