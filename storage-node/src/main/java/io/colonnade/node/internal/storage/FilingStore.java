package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.Pins.Pin;
import java.nio.file.Path;

/**
 * A store that writes large values once, to {@link ValueFiles}, and gives RocksDB pointers to them.
 * RocksDB would write each twice, and checksum it in software both times.
 */
final class FilingStore extends FiledReader implements Store {
  private final RocksStore store;
  private final ValueFiles files;
  private final ValueCollector collector;

  /** Takes over the store, which is in {@code folder}. */
  static FilingStore over(RocksStore store, Path folder, long fileBytes, long cacheBytes) {
    ValueFiles files = new ValueFiles(folder, fileBytes);
    FiledValues values = new FiledValues(store, files, new ValueCache(cacheBytes));
    return new FilingStore(store, files, values, fileBytes);
  }

  private FilingStore(RocksStore store, ValueFiles files, FiledValues values, long fileBytes) {
    super(store, values, new Pins(), false);
    this.store = store;
    this.files = files;
    collector = new ValueCollector(store, files, values, pins, fileBytes);
  }

  /** Looks for what earlier runs have left to collect. */
  void collectSoon() {
    collector.start();
  }

  @Override
  public StoreReader cached() {
    return new FiledReader(store.cached(), values, pins, true);
  }

  @Override
  public Snapshot snapshot() {
    Pin pin = pins.pin();
    try {
      return new OfSnapshot(store.snapshot(), values, pins, pin);
    } catch (RuntimeException e) {
      pin.close();
      throw e;
    }
  }

  @Override
  public Snapshot cachedSnapshot() {
    return new OfSnapshot(store.cachedSnapshot(), values, pins, null);
  }

  @Override
  public void write(Batch batch) {
    if (!batch.touches(Space.LARGE)) {
      store.write(batch);
      return;
    }
    try {
      collector.onFreed(values.write(batch));
    } catch (StorageException e) {
      // Unless it was refused, its values may have been filed, with nothing to point to them.
      collector.onFreed(e.kind() == StorageException.Kind.FULL ? 0 : batch.bytes());
      throw e;
    }
  }

  @Override
  public void writeUnsynced(Batch batch) {
    if (batch.touches(Space.LARGE)) {
      write(batch);
    } else {
      store.writeUnsynced(batch);
    }
  }

  @Override
  public void reclaim(Space space, byte[] from, byte[] to) {
    if (space == Space.LARGE) {
      collector.reclaim();
      store.reclaim(Space.FILED, from, to);
    }
    store.reclaim(space, from, to);
  }

  @Override
  public void flushSoon() {
    store.flushSoon();
  }

  @Override
  public void checkpoint(Path folder) {
    collector.whileNoneIsRetired(
        () -> {
          store.checkpoint(folder);
          files.linkInto(folder, values.sealedFiles(true).keySet());
        });
  }

  @Override
  public void close() {
    collector.close();
    store.close();
    values.sealedFiles(true);
  }
}
