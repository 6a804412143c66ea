package io.colonnade.mapper.internal.write;

import io.colonnade.driver.internal.lane.Binder;

/**
 * The TTL and timestamp of a write.
 *
 * @param ttlSeconds 0 for values that never expire, or {@link #TABLE_DEFAULT}
 * @param micros bound only by a {@link Kind#FULL} write
 */
public record Stamp(Kind kind, int ttlSeconds, long micros) {
  /** The TTL that leaves it to the table. */
  public static final int TABLE_DEFAULT = -1;

  /**
   * Which of the two a statement carries. A conditional one cannot carry a timestamp, nor a
   * counter's either.
   */
  public enum Kind {
    FULL(" USING TTL ? AND TIMESTAMP ?", " USING TIMESTAMP ?"),
    TTL_ONLY(" USING TTL ?", ""),
    NONE("", "");

    private final String usingToWrite;
    private final String usingToDelete;

    Kind(String usingToWrite, String usingToDelete) {
      this.usingToWrite = usingToWrite;
      this.usingToDelete = usingToDelete;
    }

    String usingToWrite() {
      return usingToWrite;
    }

    String usingToDelete() {
      return usingToDelete;
    }
  }

  /** For a conditional write, which the server stamps. */
  public static Stamp conditional(int ttlSeconds) {
    return new Stamp(Kind.TTL_ONLY, ttlSeconds, 0);
  }

  /**
   * For a statement that is sent alone, which the driver stamps. Without a TTL it needs no clause
   * at all.
   */
  public static Stamp alone(int ttlSeconds) {
    return new Stamp(ttlSeconds == TABLE_DEFAULT ? Kind.NONE : Kind.TTL_ONLY, ttlSeconds, 0);
  }

  /**
   * For a deletion that must spare what this stamp writes. A conditional batch does that itself.
   */
  Stamp justBefore() {
    return new Stamp(kind, ttlSeconds, micros - 1);
  }

  /** Binds the markers of the clause that a write has. */
  public void addToWrite(Binder values) {
    if (kind == Kind.NONE) {
      return;
    }
    if (ttlSeconds == TABLE_DEFAULT) {
      values.addUnset();
    } else {
      values.addInt(ttlSeconds);
    }
    addToDelete(values);
  }

  /** Binds the markers of the clause that a deletion has. */
  void addToDelete(Binder values) {
    if (kind == Kind.FULL) {
      values.addLong(micros);
    }
  }
}
