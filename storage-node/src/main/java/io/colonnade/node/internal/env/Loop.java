package io.colonnade.node.internal.env;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/**
 * One thread that runs tasks in order. State confined to a loop needs no lock.
 *
 * <p>Any thread may hand it tasks. {@link #execute} never runs a task inline, and a stopped loop
 * drops tasks silently.
 */
public interface Loop extends Executor {
  /** The position in {@link Environment#loops()}, for per-loop arrays; -1 for any other loop. */
  int index();

  /** Runs {@code task} once, after at least {@code delayNanos}. */
  Cancellable schedule(long delayNanos, Runnable task);

  /** Runs {@code task} again and again, with {@code pause} before each run. */
  Cancellable every(Duration pause, Runnable task);

  /** This loop's own generator: fast, not secure, and only for use on the loop. */
  RandomGenerator random();

  default Cancellable schedule(Duration delay, Runnable task) {
    return schedule(delay.toNanos(), task);
  }
}
