package io.colonnade.node;

/** How a node shares out its one memory budget. */
record MemoryBudget(long totalBytes) {
  /** The store's block cache and write buffers. */
  long storageBytes() {
    return totalBytes / 8 * 5;
  }

  /** Client requests that are being read or served. */
  long requestBytes() {
    return totalBytes / 4;
  }

  /** Writes that wait for the disk. */
  long queueBytes() {
    return totalBytes / 16;
  }
}
