package io.colonnade.driver;

import java.time.Instant;

/**
 * The timestamp of writes, in place of the session's rising clock. The newest timestamp wins.
 *
 * @param micros microseconds since the epoch
 */
public record WriteTimestamp(long micros) implements Option {
  /** Refuses the one value that the protocol reserves. */
  public WriteTimestamp {
    if (micros == Long.MIN_VALUE) {
      throw new IllegalArgumentException(
          "Long.MIN_VALUE means \"no timestamp\" to servers. Use any greater value.");
    }
  }

  /** A timestamp in microseconds since the epoch. */
  public static WriteTimestamp ofMicros(long micros) {
    return new WriteTimestamp(micros);
  }

  /** The instant, cut to microseconds. */
  public static WriteTimestamp of(Instant instant) {
    return new WriteTimestamp(
        Math.addExact(
            Math.multiplyExact(instant.getEpochSecond(), 1_000_000L), instant.getNano() / 1_000));
  }
}
