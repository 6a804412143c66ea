package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.StorageException.Kind;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/** Turns RocksDB's statuses into the seam's exceptions. */
final class RocksErrors {
  private RocksErrors() {}

  static RuntimeException translate(RocksDBException e) {
    Status status = e.getStatus();
    Status.Code code = status == null ? Status.Code.Undefined : status.getCode();
    if (code == Status.Code.Incomplete) {
      return new NotCachedException();
    }
    if (code == Status.Code.Corruption) {
      return new StorageException(Kind.CORRUPT, "Stored data is damaged: " + e.getMessage(), e);
    }
    if (status != null && status.getSubCode() == Status.SubCode.NoSpace) {
      return new StorageException(Kind.IO, "The disk filled up: " + e.getMessage(), e);
    }
    return new StorageException(Kind.IO, "The disk failed: " + e.getMessage(), e);
  }

  /** RocksDB reports a held lock as a plain I/O error that names its lock file. */
  static boolean isLockHeld(RocksDBException e) {
    Status status = e.getStatus();
    return status != null
        && status.getCode() == Status.Code.IOError
        && String.valueOf(status.getState()).contains("LOCK");
  }
}
