package io.colonnade.node.internal.storage;

import org.jspecify.annotations.Nullable;

/** Walks {@link Space#DATA}, and shows the entries in each pack in place of the pack. */
final class PackCursor implements Cursor {
  private final Cursor stored;
  private final PackedPrefixes prefixes;

  private byte[] storedKey = {};

  /** What the stored cursor is on, unless its table has no packs. */
  private @Nullable Pack pack;

  private int index;

  PackCursor(Cursor stored, PackedPrefixes prefixes) {
    this.stored = stored;
    this.prefixes = prefixes;
  }

  @Override
  public boolean seek(byte[] key) {
    boolean found = land(stored.seek(key));
    index = pack == null ? 0 : pack.ceiling(key);
    return found;
  }

  @Override
  public boolean seekBefore(byte[] key) {
    // A pack that begins before the key may be stored after it.
    if (prefixes.mayBePacked(key) && seek(key) && index > 0) {
      index--;
      return true;
    }
    return landOnLast(stored.seekBefore(key));
  }

  @Override
  public boolean next() {
    return (pack != null && ++index < pack.size()) || land(stored.next());
  }

  @Override
  public boolean previous() {
    return --index >= 0 || landOnLast(stored.previous());
  }

  @Override
  public byte[] key() {
    return pack == null ? storedKey : pack.key(index);
  }

  @Override
  public byte[] value() {
    return pack == null ? stored.value() : pack.value(index);
  }

  @Override
  public void close() {
    stored.close();
  }

  private boolean land(boolean found) {
    index = 0;
    pack = null;
    if (found) {
      storedKey = stored.key();
      if (prefixes.mayBePacked(storedKey)) {
        pack = Pack.of(storedKey, stored.value());
      }
    }
    return found;
  }

  private boolean landOnLast(boolean found) {
    land(found);
    index = pack == null ? 0 : pack.size() - 1;
    return found;
  }
}
