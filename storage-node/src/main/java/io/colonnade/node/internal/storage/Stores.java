package io.colonnade.node.internal.storage;

import java.nio.file.Path;

/** Puts the store on disk together: packs, over files of large values, over RocksDB. */
public final class Stores {
  private Stores() {}

  /**
   * Opens or creates the store in {@code folder}, to use about {@code memoryBytes} of memory.
   *
   * @throws StorageException if the folder is in use, damaged, or of a newer format
   */
  public static Store open(Path folder, long memoryBytes) {
    return open(folder, memoryBytes, true);
  }

  /** Like {@link #open}, for a copy that is only read, and so is not worth tidying. */
  public static Store openScratch(Path folder, long memoryBytes) {
    return open(folder, memoryBytes, false);
  }

  private static Store open(Path folder, long memoryBytes, boolean tidies) {
    RocksStore rocks = RocksStore.open(folder, memoryBytes);
    Store store = rocks;
    try {
      long cacheBytes = Math.min(memoryBytes / 4, Runtime.getRuntime().maxMemory() / 8);
      FilingStore filing =
          FilingStore.over(rocks, folder, RocksTuning.fileBytes(memoryBytes), cacheBytes);
      store = filing;
      if (tidies) {
        filing.collectSoon();
      }
      return new PackingStore(store, PackingStore.Limits.DEFAULT);
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }
}
