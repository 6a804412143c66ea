package io.colonnade.node.internal.env;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A loop on a single-threaded executor. */
final class ExecutorLoop implements Loop {
  private static final Logger LOG = LoggerFactory.getLogger(ExecutorLoop.class);

  private final ScheduledExecutorService executor;
  private final int index;
  private final RandomGenerator random = new SplittableRandom();

  ExecutorLoop(ScheduledExecutorService executor, int index) {
    this.executor = executor;
    this.index = index;
  }

  ScheduledExecutorService executor() {
    return executor;
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public void execute(Runnable task) {
    try {
      executor.execute(task);
    } catch (RejectedExecutionException stopped) {
      LOG.trace("Dropped a task for a stopped loop", stopped);
    }
  }

  @Override
  public Cancellable schedule(long delayNanos, Runnable task) {
    return timer(() -> executor.schedule(logged(task), delayNanos, NANOSECONDS));
  }

  @Override
  public Cancellable every(Duration pause, Runnable task) {
    long nanos = pause.toNanos();
    return timer(() -> executor.scheduleWithFixedDelay(logged(task), nanos, nanos, NANOSECONDS));
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  private static Cancellable timer(Supplier<Future<?>> start) {
    try {
      Future<?> future = start.get();
      return () -> future.cancel(false);
    } catch (RejectedExecutionException stopped) {
      return () -> {};
    }
  }

  /** A scheduled task's exception would otherwise vanish into its future, and end its repeats. */
  private static Runnable logged(Runnable task) {
    return () -> {
      try {
        task.run();
      } catch (RuntimeException e) {
        LOG.error("A timed task failed", e);
      }
    };
  }
}
