package io.colonnade.node.internal.replica.layout;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.storage.Cursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that fetches each key and value once, and skips a seek that would not move it. A seek
 * costs as much as ten steps, so code can seek freely and still stream.
 */
final class Walker implements AutoCloseable {
  private final Cursor cursor;
  private byte @Nullable [] key;
  private byte @Nullable [] value;

  /** No key lies between this and the present one. Null after a move backwards. */
  private byte @Nullable [] gapStart;

  private boolean gapIncludesStart;

  Walker(Cursor cursor) {
    this.cursor = cursor;
  }

  /** Moves to the first key at or after the target. */
  void seek(byte[] target) {
    if (!isInGap(target)) {
      land(cursor.seek(target), target, true);
    }
  }

  void seekBefore(byte[] target) {
    land(cursor.seekBefore(target), null, false);
  }

  void next() {
    land(cursor.next(), key, false);
  }

  void previous() {
    land(cursor.previous(), null, false);
  }

  boolean isValid() {
    return key != null;
  }

  boolean isBefore(byte[] bound) {
    return key != null && Keys.isBefore(key, bound);
  }

  boolean isAtOrAfter(byte[] bound) {
    return key != null && !Keys.isBefore(key, bound);
  }

  boolean isAt(byte[] target) {
    return Arrays.equals(key, target);
  }

  byte[] key() {
    return requireNonNull(key);
  }

  byte[] value() {
    if (value == null) {
      value = cursor.value();
    }
    return value;
  }

  @Override
  public void close() {
    cursor.close();
  }

  private boolean isInGap(byte[] target) {
    if (gapStart == null || isBefore(target)) {
      return false;
    }
    int order = Arrays.compareUnsigned(gapStart, target);
    return order < 0 || (order == 0 && gapIncludesStart);
  }

  private void land(boolean valid, byte @Nullable [] from, boolean inclusive) {
    gapStart = from;
    gapIncludesStart = inclusive;
    key = valid ? cursor.key() : null;
    value = null;
  }
}
