package io.colonnade.driver.columns;

import org.jspecify.annotations.Nullable;

/**
 * A put of one column, or a deletion of all that lies under a path.
 *
 * @param value null for a deletion
 * @param refilled whether this is a deletion that later puts of the same mutation must survive
 */
record Change(byte[][] path, byte @Nullable [] value, boolean refilled) {
  static Change put(byte[] value, byte[]... path) {
    return new Change(path, value, false);
  }

  static Change delete(byte[]... path) {
    return new Change(path, null, false);
  }
}
