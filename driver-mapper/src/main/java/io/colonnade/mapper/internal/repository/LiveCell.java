package io.colonnade.mapper.internal.repository;

import io.colonnade.mapper.internal.model.Property;
import java.util.List;

/**
 * A stored value, or one element of a collection that is not frozen.
 *
 * @param micros when it was written
 * @param ttlSeconds how long it has left, or 0 if it does not expire
 */
record LiveCell(Property property, long micros, int ttlSeconds) {
  boolean expires() {
    return ttlSeconds != 0;
  }

  /** How long the last of these cells has left, or 0 if one of them does not expire. */
  static int longestTtl(List<LiveCell> cells) {
    return cells.stream().allMatch(LiveCell::expires)
        ? cells.stream().mapToInt(LiveCell::ttlSeconds).max().orElse(0)
        : 0;
  }
}
