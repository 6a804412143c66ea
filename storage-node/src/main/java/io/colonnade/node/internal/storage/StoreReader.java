package io.colonnade.node.internal.storage;

import org.jspecify.annotations.Nullable;

/**
 * Reads keys, which sort as unsigned bytes. Callers must not change the arrays that they get. Every
 * method may throw {@link StorageException}.
 */
public interface StoreReader {
  /** Returns the key's value, or null if it has none. */
  byte @Nullable [] get(Space space, byte[] key);

  /** Opens a cursor over the whole space as it is now. */
  Cursor cursor(Space space);

  /**
   * Opens a cheaper cursor over {@link Space#DATA} that sees only the keys that share their first
   * {@link Space#PREFIX_LENGTH} bytes with the key last sought.
   */
  Cursor prefixCursor();
}
