package io.colonnade.node.internal.coordinator.write;

import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.concurrent.atomic.AtomicLong;

/** The disk that a node's hints take, which all of its loops share. */
public final class HintSpace {
  private final long maxBytes;
  private final AtomicLong usedBytes = new AtomicLong();

  /** Counts the hints that are already stored. It waits for the disk. */
  public HintSpace(StoreReader store, long maxBytes) {
    this.maxBytes = maxBytes;
    try (Cursor cursor = store.cursor(Space.BACKLOG)) {
      for (boolean found = cursor.seek(BacklogKey.first(BacklogKey.HINT));
          found && cursor.key()[0] == BacklogKey.HINT;
          found = cursor.next()) {
        usedBytes.addAndGet((long) cursor.key().length + cursor.value().length);
      }
    }
  }

  boolean isOn() {
    return maxBytes > 0;
  }

  public long usedBytes() {
    return usedBytes.get();
  }

  /** Takes room, or returns false if there is not that much. */
  boolean reserve(long bytes) {
    if (usedBytes.addAndGet(bytes) <= maxBytes) {
      return true;
    }
    release(bytes);
    return false;
  }

  void release(long bytes) {
    usedBytes.addAndGet(-bytes);
  }
}
