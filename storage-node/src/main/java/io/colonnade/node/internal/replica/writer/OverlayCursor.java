package io.colonnade.node.internal.replica.writer;

import io.colonnade.node.internal.replica.writer.Changes.Change;
import io.colonnade.node.internal.storage.Cursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks stored keys and pending changes as one. */
final class OverlayCursor implements Cursor {
  private final Cursor stored;
  private final Changes pending;
  private boolean forwards;

  /** Where {@code stored} is: on the present key, or on the nearest beyond it. */
  private byte @Nullable [] storedKey;

  private byte[] key = {};
  private byte @Nullable [] pendingValue;

  OverlayCursor(Cursor stored, Changes pending) {
    this.stored = stored;
    this.pending = pending;
  }

  @Override
  public boolean seek(byte[] target) {
    forwards = true;
    storedKey = stored.seek(target) ? stored.key() : null;
    return settle(pending.atOrAfter(target));
  }

  @Override
  public boolean seekBefore(byte[] target) {
    forwards = false;
    storedKey = stored.seekBefore(target) ? stored.key() : null;
    return settle(pending.before(target));
  }

  @Override
  public boolean next() {
    return forwards ? settle(stepPastKey()) : seek(Arrays.copyOf(key, key.length + 1));
  }

  @Override
  public boolean previous() {
    return forwards ? seekBefore(key) : settle(stepPastKey());
  }

  @Override
  public byte[] key() {
    return key;
  }

  @Override
  public byte[] value() {
    return pendingValue != null ? pendingValue : stored.value();
  }

  @Override
  public void close() {
    stored.close();
  }

  /** Lands on the nearer of the stored key and the pending change, passing over deletions. */
  private boolean settle(@Nullable Change nearest) {
    for (var change = nearest; change != null; change = stepPastKey()) {
      if (storedKey != null && isNearer(storedKey, change.key)) {
        break;
      }
      key = change.key;
      pendingValue = change.value;
      if (pendingValue != Transaction.DELETED) {
        return true;
      }
    }
    pendingValue = null;
    if (storedKey == null) {
      return false;
    }
    key = storedKey;
    return true;
  }

  /** Moves the stored cursor past the present key, and returns the nearest change past it. */
  private @Nullable Change stepPastKey() {
    if (Arrays.equals(storedKey, key)) {
      storedKey = (forwards ? stored.next() : stored.previous()) ? stored.key() : null;
    }
    return forwards ? pending.after(key) : pending.before(key);
  }

  private boolean isNearer(byte[] a, byte[] b) {
    int order = Arrays.compareUnsigned(a, b);
    return forwards ? order < 0 : order > 0;
  }
}
