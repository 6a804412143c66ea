package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.internal.concurrent.Backoff;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a blocking task on a worker: when asked, never twice at once, and again with backoff until
 * it succeeds. Thread-safe.
 */
final class Refresher {
  private static final Logger LOG = LoggerFactory.getLogger(Refresher.class);

  /** Events can be lost, so the task also runs this often. */
  private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(60);

  /** Keeps a flood of requests to a dead cluster from becoming a flood of connections. */
  private static final long PAUSE_AFTER_FAILURE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final Runnable task;
  private final Backoff backoff;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition asked = lock.newCondition();
  private @Nullable CompletableFuture<Void> next;
  private @Nullable Thread thread;
  private boolean closed;

  Refresher(Runnable task, Backoff backoff) {
    this.task = task;
    this.backoff = backoff;
  }

  /** The future completes when a run that began after this call has ended, well or not. */
  CompletableFuture<Void> request() {
    lock.lock();
    try {
      if (next == null) {
        next = new CompletableFuture<>();
        asked.signal();
      }
      return next;
    } finally {
      lock.unlock();
    }
  }

  void close() {
    lock.lock();
    try {
      closed = true;
      if (thread != null) {
        thread.interrupt();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Serves requests on this thread until it is closed. */
  void run() {
    long delayNanos = PERIOD_NANOS;
    try {
      for (CompletableFuture<Void> run = awaitTurn(delayNanos);
          run != null;
          run = awaitTurn(delayNanos)) {
        boolean succeeded = runTask();
        run.complete(null);
        delayNanos = succeeded ? PERIOD_NANOS : backoff.nextNanos();
        TimeUnit.NANOSECONDS.sleep(succeeded ? 0 : PAUSE_AFTER_FAILURE_NANOS);
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean runTask() {
    try {
      task.run();
      backoff.reset();
      return true;
    } catch (RuntimeException e) {
      LOG.debug("Cannot read the cluster's topology", e);
      return false;
    }
  }

  private @Nullable CompletableFuture<Void> awaitTurn(long delayNanos) throws InterruptedException {
    lock.lock();
    try {
      thread = Thread.currentThread();
      long left = delayNanos;
      while (next == null && left > 0 && !closed) {
        left = asked.awaitNanos(left);
      }
      CompletableFuture<Void> run = request();
      next = null;
      return closed ? null : run;
    } finally {
      lock.unlock();
    }
  }
}
