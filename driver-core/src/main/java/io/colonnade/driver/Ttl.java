package io.colonnade.driver;

import java.time.Duration;

/**
 * How long written values live. A statement's own {@code USING TTL} wins over this option.
 *
 * @param seconds the time to live, or 0 for values that never expire
 */
public record Ttl(int seconds) implements Option {
  private static final int MAX_SECONDS = 20 * 365 * 24 * 60 * 60;

  /** Values never expire, even in a table with a default time to live. */
  public static final Ttl NONE = new Ttl(0);

  /** Checks that the time is between 0 and 20 years. */
  public Ttl {
    if (seconds < 0 || seconds > MAX_SECONDS) {
      throw new IllegalArgumentException(
          "A TTL must be between 0 and "
              + MAX_SECONDS
              + " seconds (20 years), but is "
              + seconds
              + ".");
    }
  }

  /** A positive time to live, rounded up to whole seconds. */
  public static Ttl of(Duration duration) {
    // Zero is refused because servers take it for "forever", the opposite of a time that has run
    // out.
    if (duration.isNegative()
        || duration.isZero()
        || duration.compareTo(Duration.ofSeconds(MAX_SECONDS)) > 0) {
      throw new IllegalArgumentException(
          "A TTL must be positive and at most 20 years, but is "
              + duration
              + ". Use Ttl.NONE for values that never expire.");
    }
    return new Ttl((int) duration.getSeconds() + (duration.getNano() > 0 ? 1 : 0));
  }

  /** The time to live, which is zero for {@link #NONE}. */
  public Duration duration() {
    return Duration.ofSeconds(seconds);
  }
}
