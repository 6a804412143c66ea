package io.colonnade.node.internal.storage;

/** A read that must not wait needs the disk. It is routine, so it has no stack trace. */
public final class NotCachedException extends RuntimeException {
  public NotCachedException() {
    super("the data is not in memory", null, false, false);
  }
}
