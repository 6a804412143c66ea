package io.colonnade.driver.internal.concurrent;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Delays that double up to a limit, with jitter so that clients do not return all at once. Not
 * thread-safe.
 */
public final class Backoff {
  private final long firstNanos;
  private final long maxNanos;
  private long ceilingNanos;

  public Backoff(Duration first, Duration max) {
    this.maxNanos = max.toNanos();
    this.firstNanos = Math.min(first.toNanos(), maxNanos);
    this.ceilingNanos = firstNanos;
  }

  /** Between half the current ceiling and all of it. */
  public long nextNanos() {
    long delay = ThreadLocalRandom.current().nextLong(ceilingNanos / 2, ceilingNanos + 1);
    ceilingNanos = Math.min(maxNanos, 2 * ceilingNanos);
    return delay;
  }

  public void reset() {
    ceilingNanos = firstNanos;
  }
}
