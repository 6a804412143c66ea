package io.colonnade.node.internal.env;

/** A node's two notions of time. Safe to call from any thread. */
public interface Clock {
  /** Wall time in microseconds since 1970. It may jump, and differs between nodes. */
  long nowMicros();

  /** Monotonic time, for deadlines and durations. Only differences have a meaning. */
  long nanoTime();

  default long nowMillis() {
    return Math.floorDiv(nowMicros(), 1_000);
  }

  default long nowSeconds() {
    return Math.floorDiv(nowMicros(), 1_000_000);
  }
}
