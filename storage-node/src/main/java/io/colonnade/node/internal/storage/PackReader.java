package io.colonnade.node.internal.storage;

import org.jspecify.annotations.Nullable;

/** Reads {@link Space#DATA} as if each entry had a key of its own. */
sealed class PackReader implements StoreReader permits PackReader.OfSnapshot, PackingStore {
  private final StoreReader stored;
  final PackedPrefixes prefixes;

  PackReader(StoreReader stored, PackedPrefixes prefixes) {
    this.stored = stored;
    this.prefixes = prefixes;
  }

  @Override
  public byte @Nullable [] get(Space space, byte[] key) {
    byte[] value = stored.get(space, key);
    if (space != Space.DATA) {
      return value;
    }
    if (value != null) {
      return Pack.isPack(value) ? open(key, value).get(key) : value;
    }
    if (prefixes.count(stored, key) == 0) {
      return null;
    }
    try (Cursor cursor = stored.prefixCursor()) {
      return cursor.seek(key) ? open(cursor.key(), cursor.value()).get(key) : null;
    }
  }

  @Override
  public final Cursor cursor(Space space) {
    Cursor cursor = stored.cursor(space);
    return space == Space.DATA ? new PackCursor(cursor, prefixes) : cursor;
  }

  @Override
  public final Cursor prefixCursor() {
    return new PackCursor(stored.prefixCursor(), prefixes);
  }

  Pack open(byte[] key, byte[] value) {
    return Pack.of(key, value);
  }

  /** Nothing changes under it, so it keeps the last pack, and a run of keys opens each once. */
  static final class OfSnapshot extends PackReader implements Snapshot {
    private final Snapshot snapshot;
    private @Nullable Pack last;

    OfSnapshot(Snapshot snapshot, PackedPrefixes prefixes) {
      super(snapshot, prefixes);
      this.snapshot = snapshot;
    }

    @Override
    public byte @Nullable [] get(Space space, byte[] key) {
      return space == Space.DATA && last != null && last.covers(key)
          ? last.get(key)
          : super.get(space, key);
    }

    @Override
    Pack open(byte[] key, byte[] value) {
      last = super.open(key, value);
      return last;
    }

    @Override
    public void close() {
      snapshot.close();
    }
  }
}
