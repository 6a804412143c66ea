package io.colonnade.node.internal.storage;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** The cursor of a {@link MemoryStore}. */
final class MapCursor implements Cursor {
  private final NavigableMap<byte[], byte[]> keys;
  private final boolean withinPrefix;
  private final Runnable onClose;
  private byte[] sought = {};
  private Map.@Nullable Entry<byte[], byte[]> entry;

  MapCursor(NavigableMap<byte[], byte[]> keys, boolean withinPrefix, Runnable onClose) {
    this.keys = keys;
    this.withinPrefix = withinPrefix;
    this.onClose = onClose;
  }

  @Override
  public boolean seek(byte[] key) {
    sought = key;
    return moveTo(keys.ceilingEntry(key));
  }

  @Override
  public boolean seekBefore(byte[] key) {
    sought = key;
    return moveTo(keys.lowerEntry(key));
  }

  @Override
  public boolean next() {
    return moveTo(keys.higherEntry(key()));
  }

  @Override
  public boolean previous() {
    return moveTo(keys.lowerEntry(key()));
  }

  @Override
  public byte[] key() {
    return requireNonNull(entry).getKey();
  }

  @Override
  public byte[] value() {
    return requireNonNull(entry).getValue();
  }

  @Override
  public void close() {
    onClose.run();
  }

  private boolean moveTo(Map.@Nullable Entry<byte[], byte[]> found) {
    entry = found != null && isVisible(found.getKey()) ? found : null;
    return entry != null;
  }

  private boolean isVisible(byte[] key) {
    return !withinPrefix
        || Arrays.equals(key, 0, Space.PREFIX_LENGTH, sought, 0, Space.PREFIX_LENGTH);
  }
}
