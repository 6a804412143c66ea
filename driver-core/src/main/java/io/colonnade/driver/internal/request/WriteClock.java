package io.colonnade.driver.internal.request;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The one clock that stamps plain writes in this process, so that program order holds across
 * sessions too.
 */
public final class WriteClock {
  private static final long MAX_HOLD_MICROS = 2_000;
  private static final AtomicLong LAST = new AtomicLong();

  private WriteClock() {}

  /**
   * Microseconds since the epoch, above the last value. It takes the smallest step, since a clock
   * that is asked more often than it ticks runs ahead of every other machine's.
   */
  static long next() {
    return LAST.accumulateAndGet(wallMicros(), (last, now) -> Math.max(last + 1, now));
  }

  /** As {@link #next}, and the value below is never given out either. */
  public static long nextWithGap() {
    return LAST.accumulateAndGet(wallMicros(), (last, now) -> Math.max(last + 2, now));
  }

  /**
   * How long a conditional write has to wait so as to be newer than every plain write before it.
   * Cassandra stamps it with the start of the current millisecond, so within the millisecond of a
   * plain write it would report success and yet lose.
   */
  static long nanosUntilSafeForConditions() {
    long nextMillisecond = (LAST.get() / 1_000 + 1) * 1_000;
    return 1_000 * Math.min(MAX_HOLD_MICROS, nextMillisecond - wallMicros());
  }

  private static long wallMicros() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1_000;
  }
}
