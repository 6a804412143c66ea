package io.colonnade.node.internal.storage;

import org.jspecify.annotations.Nullable;

/** The store could not do what was asked. */
public final class StorageException extends RuntimeException {
  /** What went wrong. */
  public enum Kind {
    /** The disk has no room. Nothing was written, and reads still work. */
    FULL,
    /** Stored bytes fail their checksum. */
    CORRUPT,
    /** Another process has the folder open. */
    LOCKED,
    /** The folder holds a format that this version does not read. */
    FORMAT,
    /** Any other failure. A failed write may yet prove to have been stored. */
    IO
  }

  private final Kind kind;

  public StorageException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
