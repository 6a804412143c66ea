package io.colonnade.node.internal.storage;

import java.util.function.LongSupplier;

/**
 * Refuses new data shortly before the disk is full. What is left lets RocksDB flush, and lets the
 * cluster's metadata change, so that tables can still be dropped and the node needs no restart.
 */
final class DiskReserve {
  private static final long BYTES_BETWEEN_CHECKS = 1 << 20;

  private final LongSupplier usableBytes;
  private final long reserveBytes;
  private long bytesUntilCheck;

  DiskReserve(LongSupplier usableBytes, long reserveBytes) {
    this.usableBytes = usableBytes;
    this.reserveBytes = reserveBytes;
  }

  /** Throws if the batch would eat into the reserve. */
  synchronized void admit(Batch batch) {
    bytesUntilCheck -= batch.bytes();
    if (bytesUntilCheck > 0 || !addsData(batch)) {
      return;
    }
    long usable = usableBytes.getAsLong();
    if (usable - batch.bytes() < reserveBytes) {
      throw new StorageException(
          StorageException.Kind.FULL,
          "The disk is full: %d MiB are free, and the node keeps %d MiB in reserve. Writes resume when space returns."
              .formatted(usable >> 20, reserveBytes >> 20),
          null);
    }
    bytesUntilCheck = BYTES_BETWEEN_CHECKS;
  }

  private static boolean addsData(Batch batch) {
    return batch.changes().stream()
        .anyMatch(change -> change.action() == Batch.Action.PUT && change.space() != Space.CLUSTER);
  }
}
