package io.colonnade.node.internal.env;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The machine's clock, whose wall time a test can move forward. */
public final class SystemClock implements Clock {
  private final AtomicLong offsetMicros = new AtomicLong();

  @Override
  public long nowMicros() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1_000 + offsetMicros.get();
  }

  @Override
  public long nowMillis() {
    return System.currentTimeMillis() + offsetMicros.get() / 1_000;
  }

  @Override
  public long nowSeconds() {
    return nowMillis() / 1_000;
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  /** Moves wall time forward. Monotonic time stays, so that no deadline passes because of it. */
  public void advance(Duration duration) {
    offsetMicros.addAndGet(TimeUnit.MICROSECONDS.convert(duration));
  }
}
