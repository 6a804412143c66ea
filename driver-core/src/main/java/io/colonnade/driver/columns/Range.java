package io.colonnade.driver.columns;

import io.colonnade.protocol.types.CqlType;
import org.jspecify.annotations.Nullable;

/** Which names a slice covers, in which direction, and how many of them at most. */
record Range(@Nullable Bound low, @Nullable Bound high, boolean reversed, int limit) {
  static final int UNLIMITED = Integer.MAX_VALUE;
  static final Range ALL = new Range(null, null, false, UNLIMITED);

  record Bound(byte[] name, boolean included) {}

  Range withLow(Bound bound) {
    return new Range(bound, high, reversed, limit);
  }

  Range withHigh(Bound bound) {
    return new Range(low, bound, reversed, limit);
  }

  Range withLimit(int items) {
    return new Range(low, high, reversed, items);
  }

  Range flipped() {
    return new Range(low, high, !reversed, limit);
  }

  /**
   * What is left of this range once it has been read up to and including a name. The name comes
   * from a cursor, which a client may have made itself, so it never widens the range.
   */
  Range past(byte[] name, CqlType type) {
    type.validate(name);
    Bound start = reversed ? high : low;
    if (start != null
        && (reversed ? type.compare(start.name(), name) : type.compare(name, start.name())) < 0) {
      return this;
    }
    Bound bound = new Bound(name, false);
    return reversed ? withHigh(bound) : withLow(bound);
  }
}
