package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One cursor's walk over rising ranges of keys. It seeks only to skip entries. */
final class Scan implements AutoCloseable {
  /** Takes an entry, and returns whether it wants another. */
  interface Visitor {
    boolean visit(byte[] key, byte[] value);
  }

  private final Cursor cursor;
  private boolean started;
  private byte @Nullable [] next;
  private long visited;

  Scan(StoreReader store, Space space) {
    cursor = store.cursor(space);
  }

  /** Walks one range with a cursor of its own. See {@link #over(KeyRange, Visitor)}. */
  static byte @Nullable [] over(StoreReader store, Space space, KeyRange range, Visitor visitor) {
    try (Scan scan = new Scan(store, space)) {
      return scan.over(range, visitor);
    }
  }

  /** Returns the first key of the range that the visitor did not want, or null if it took all. */
  byte @Nullable [] over(KeyRange range, Visitor visitor) {
    if (!started || (next != null && Arrays.compareUnsigned(next, range.start()) < 0)) {
      started = true;
      next = cursor.seek(range.start()) ? cursor.key() : null;
    }
    boolean wanted = true;
    while (next != null && range.reaches(next)) {
      if (!wanted) {
        return next;
      }
      visited++;
      wanted = visitor.visit(next, cursor.value());
      next = cursor.next() ? cursor.key() : null;
    }
    return null;
  }

  long visited() {
    return visited;
  }

  @Override
  public void close() {
    cursor.close();
  }
}
