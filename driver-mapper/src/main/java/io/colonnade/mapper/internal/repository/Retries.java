package io.colonnade.mapper.internal.repository;

import io.colonnade.driver.internal.concurrent.Backoff;
import io.colonnade.driver.internal.lane.Engine;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The pauses between one call's attempts, and its deadline. The call uses it a step at a time. */
final class Retries {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  private final Engine engine;
  private final long deadlineNanos;
  private final Backoff backoff = new Backoff(FIRST_PAUSE, LONGEST_PAUSE);
  private int pauses;

  Retries(Engine engine, Duration limit) {
    this.engine = engine;
    this.deadlineNanos = System.nanoTime() + limit.toNanos();
  }

  boolean isOver() {
    return System.nanoTime() - deadlineNanos >= 0;
  }

  int pauses() {
    return pauses;
  }

  CompletableFuture<Void> pause() {
    pauses++;
    return engine.delay(backoff.nextNanos());
  }
}
