package io.colonnade.node.internal.transport;

import java.time.Duration;

/** Notices, from samples, that something has been waited for too long with no progress. */
final class StallWatch {
  private final long limitNanos;
  private boolean waiting;
  private long sinceNanos;
  private long lastProgress;

  StallWatch(Duration limit) {
    this.limitNanos = limit.toNanos();
  }

  /** Takes a sample. {@code progress} is any number that changes when progress is made. */
  boolean isStalled(long nowNanos, boolean waitingNow, long progress) {
    if (!waiting || progress != lastProgress) {
      sinceNanos = nowNanos;
    }
    waiting = waitingNow;
    lastProgress = progress;
    return waiting && nowNanos - sinceNanos >= limitNanos;
  }
}
