package io.colonnade.driver.internal.session;

import io.colonnade.driver.BulkResult;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.concurrent.LoopThread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * One bulk call. The caller's thread reads the items and starts the calls; any thread ends them.
 */
final class Bulk<T> {
  private final int concurrency;
  private final Semaphore free;
  private final Queue<BulkResult.Failure<T>> failures = new ConcurrentLinkedQueue<>();

  Bulk(int concurrency) {
    this.concurrency = concurrency;
    this.free = new Semaphore(concurrency);
  }

  BulkResult<T> run(
      Iterator<? extends T> items, Function<? super T, ? extends CompletableFuture<?>> call) {
    LoopThread.refuseBlocking();
    long count = 0;
    try {
      try {
        for (; items.hasNext(); count++) {
          T item = items.next();
          free.acquire();
          start(count, item, call);
        }
      } catch (RuntimeException sourceFailed) {
        // No write may still be under way when the caller hears of it.
        free.acquire(concurrency);
        throw sourceFailed;
      }
      free.acquire(concurrency);
    } catch (InterruptedException e) {
      throw Blocking.interrupted(e, Outcome.MAY_HAVE_BEEN_APPLIED);
    }
    List<BulkResult.Failure<T>> inOrder = new ArrayList<>(failures);
    inOrder.sort(Comparator.comparingLong(BulkResult.Failure::index));
    return new BulkResult<>(count - inOrder.size(), inOrder);
  }

  private void start(long index, T item, Function<? super T, ? extends CompletableFuture<?>> call) {
    CompletableFuture<?> future;
    try {
      future = Blocking.<CompletableFuture<?>>start(() -> call.apply(item));
    } catch (RuntimeException e) {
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
