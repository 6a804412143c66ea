package io.colonnade.node.internal.storage;

import java.nio.file.Path;

/** A node's durable, ordered bytes. Safe for all threads; calls may wait for the disk. */
public interface Store extends StoreReader, AutoCloseable {
  /**
   * A view whose reads throw {@link NotCachedException} rather than wait for the disk. It may show
   * a batch in part, until its {@link #write} returns.
   */
  StoreReader cached();

  /** Freezes the present state, for a read of several keys. */
  Snapshot snapshot();

  /** Like {@link #snapshot}, but its reads throw {@link NotCachedException} rather than wait. */
  Snapshot cachedSnapshot();

  /** Applies the batch atomically, and returns once it and all earlier batches are on disk. */
  void write(Batch batch);

  /** Applies the batch atomically. Loss of power may undo it, until the next {@link #write}. */
  void writeUnsynced(Batch batch);

  /** Gives back the disk space of deleted keys in {@code [from, to)}. It may take long. */
  void reclaim(Space space, byte[] from, byte[] to);

  /** Begins to arrange recent writes for reading, if there are enough of them. */
  void flushSoon();

  /** Makes {@code folder}, which must not exist, a consistent copy that opens as a store. */
  void checkpoint(Path folder);

  @Override
  void close();
}
