package io.colonnade.node.internal.storage;

/**
 * A position among sorted keys, for one thread. Each move returns whether it landed on a key; after
 * false, only a seek may follow.
 */
public interface Cursor extends AutoCloseable {
  /** Moves to the first key at or after {@code key}. */
  boolean seek(byte[] key);

  /** Moves to the last key strictly before {@code key}. */
  boolean seekBefore(byte[] key);

  boolean next();

  boolean previous();

  byte[] key();

  byte[] value();

  @Override
  void close();
}
