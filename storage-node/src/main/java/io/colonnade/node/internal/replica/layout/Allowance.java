package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.storage.NotCachedException;

/** What is left of one read's limits on live rows and on memory. */
final class Allowance {
  private final long stopAtBytes;
  private final long abandonAtBytes;
  private int rows;
  private long bytes;

  Allowance(int rows, long stopAtBytes, long abandonAtBytes) {
    this.rows = rows;
    this.stopAtBytes = stopAtBytes;
    this.abandonAtBytes = abandonAtBytes;
  }

  void spendRow() {
    rows--;
  }

  /** Throws if the read has grown too long for the thread that it is on. */
  void spendBytes(long more) {
    bytes += more;
    if (bytes > abandonAtBytes) {
      throw new NotCachedException();
    }
  }

  /** Whether the read should stop at the next edge between rows. */
  boolean isSpent() {
    return rows <= 0 || bytes >= stopAtBytes;
  }
}
