package io.colonnade.driver.internal.session;

import io.colonnade.driver.BulkResult;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.concurrent.LoopThread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One bulk call. The caller's thread reads the items and starts the calls; any thread ends them.
 */
final class Bulk<T> {
  private final int concurrency;
  private final Semaphore free;
  private final Queue<BulkResult.Failure<T>> failures = new ConcurrentLinkedQueue<>();
  private long count;

  Bulk(int concurrency) {
    this.concurrency = concurrency;
    this.free = new Semaphore(concurrency);
  }

  /** The source pushes its items, since a stream's iterator may gather many of them first. */
  BulkResult<T> run(
      Consumer<Consumer<T>> source, Function<? super T, ? extends CompletableFuture<?>> call) {
    LoopThread.refuseBlocking();
    try {
      source.accept(
          item -> {
            acquire(1);
            start(count++, item, call);
          });
    } finally {
      // Even if the source fails, no write is still under way when the caller hears of it.
      acquire(concurrency);
    }
    List<BulkResult.Failure<T>> inOrder = new ArrayList<>(failures);
    inOrder.sort(Comparator.comparingLong(BulkResult.Failure::index));
    return new BulkResult<>(count - inOrder.size(), inOrder);
  }

  private void acquire(int permits) {
    try {
      free.acquire(permits);
    } catch (InterruptedException e) {
      throw Blocking.interrupted(e, Outcome.MAY_HAVE_BEEN_APPLIED);
    }
  }

  private void start(long index, T item, Function<? super T, ? extends CompletableFuture<?>> call) {
    CompletableFuture<?> future;
    try {
      future = Blocking.<CompletableFuture<?>>start(() -> call.apply(item));
    } catch (RuntimeException | Error e) {
      future = CompletableFuture.failedFuture(e);
    }
    future.whenComplete(
        (value, failure) -> {
          if (failure != null) {
            failures.add(
                new BulkResult.Failure<>(index, item, asRuntime(GuardedFuture.unwrap(failure))));
          }
          free.release();
        });
  }

  private static RuntimeException asRuntime(Throwable failure) {
    return failure instanceof RuntimeException runtime
        ? runtime
        : new ColonnadeException(failure.toString(), failure);
  }
}
