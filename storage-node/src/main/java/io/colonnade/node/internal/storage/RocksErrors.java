package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.StorageException.Kind;
import java.io.IOException;
import java.nio.file.Path;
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
  static RuntimeException translateOpening(RocksDBException e, Path folder) {
    Status status = e.getStatus();
    if (status != null
        && status.getCode() == Status.Code.IOError
        && String.valueOf(status.getState()).contains("LOCK")) {
      String message = "Another node is using the folder %s. Stop it, or choose another folder.";
      return new StorageException(Kind.LOCKED, message.formatted(folder), e);
    }
    return translate(e);
  }

  static StorageException cannotUse(Path path, IOException e) {
    return new StorageException(Kind.IO, "Cannot use " + path + ": " + e, e);
  }
}
