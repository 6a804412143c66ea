package io.colonnade.driver;

import java.time.Duration;

/**
 * The one deadline of a request, covering its preparation and all its attempts. Each page has its
 * own.
 */
public record RequestTimeout(Duration duration) implements Option {
  private static final Duration LONGEST = Duration.ofDays(365);

  /** Checks that the duration is positive and at most a year. */
  public RequestTimeout {
    if (duration.isNegative() || duration.isZero() || duration.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "A timeout must be positive and at most 365 days, but is " + duration + ".");
    }
  }

  /** A timeout of the given length. */
  public static RequestTimeout of(Duration duration) {
    return new RequestTimeout(duration);
  }
}
