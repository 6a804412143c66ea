package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.Pins.Pin;
import org.jspecify.annotations.Nullable;

/** Reads {@link Space#LARGE} with each value in place of its pointer. */
sealed class FiledReader implements StoreReader permits FiledReader.OfSnapshot, FilingStore {
  private final StoreReader stored;
  private final boolean cachedOnly;
  final FiledValues values;
  final Pins pins;

  FiledReader(StoreReader stored, FiledValues values, Pins pins, boolean cachedOnly) {
    this.stored = stored;
    this.values = values;
    this.pins = pins;
    this.cachedOnly = cachedOnly;
  }

  @Override
  public final byte @Nullable [] get(Space space, byte[] key) {
    if (space != Space.LARGE) {
      return stored.get(space, key);
    }
    try (Pin unused = pins.pin()) {
      byte[] found = stored.get(space, key);
      return found == null ? null : values.resolve(found, cachedOnly);
    }
  }

  @Override
  public final Cursor cursor(Space space) {
    return space == Space.LARGE ? new Resolving(space) : stored.cursor(space);
  }

  @Override
  public final Cursor prefixCursor() {
    return stored.prefixCursor();
  }

  static final class OfSnapshot extends FiledReader implements Snapshot {
    private final Snapshot snapshot;
    private @Nullable Pin pin;

    /** With no pin, it reads only from the cache. */
    OfSnapshot(Snapshot snapshot, FiledValues values, Pins pins, @Nullable Pin pin) {
      super(snapshot, values, pins, pin == null);
      this.snapshot = snapshot;
      this.pin = pin;
    }

    @Override
    public void close() {
      snapshot.close();
      if (pin != null) {
        pin.close();
        pin = null;
      }
    }
  }

  private final class Resolving implements Cursor {
    private final Pin pin = pins.pin();
    private final Cursor cursor;
    private boolean closed;

    /** Opening fails only if the store is closed, and then the pin no longer matters. */
    Resolving(Space space) {
      cursor = stored.cursor(space);
    }

    @Override
    public boolean seek(byte[] key) {
      return cursor.seek(key);
    }

    @Override
    public boolean seekBefore(byte[] key) {
      return cursor.seekBefore(key);
    }

    @Override
    public boolean next() {
      return cursor.next();
    }

    @Override
    public boolean previous() {
      return cursor.previous();
    }

    @Override
    public byte[] key() {
      return cursor.key();
    }

    @Override
    public byte[] value() {
      return values.resolve(cursor.value(), cachedOnly);
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        cursor.close();
        pin.close();
      }
    }
  }
}
