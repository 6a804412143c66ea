package io.colonnade.driver.internal.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A future that refuses to be waited for on an event loop, as do those derived from it. */
public class GuardedFuture<T> extends CompletableFuture<T> {
  /** A future that has already failed. */
  public static <T> CompletableFuture<T> failed(Throwable failure) {
    CompletableFuture<T> future = new GuardedFuture<>();
    future.completeExceptionally(failure);
    return future;
  }

  /** The failure itself, without the wrappers that futures put around it. */
  public static Throwable unwrap(Throwable failure) {
    Throwable cause = failure;
    while ((cause instanceof CompletionException || cause instanceof ExecutionException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause;
  }

  /** Completes a future on an executor, or here if that refuses, so that nobody waits for ever. */
  public static void handOver(Executor executor, Runnable completion) {
    try {
      executor.execute(completion);
    } catch (RuntimeException refused) {
      completion.run();
    }
  }

  @Override
  public final <U> CompletableFuture<U> newIncompleteFuture() {
    return new GuardedFuture<>();
  }

  @Override
  public final T get() throws InterruptedException, ExecutionException {
    guard();
    return super.get();
  }

  @Override
  public final T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    guard();
    return super.get(timeout, unit);
  }

  @Override
  public final T join() {
    guard();
    return super.join();
  }

  private void guard() {
    if (!isDone()) {
      LoopThread.refuseBlocking();
    }
  }
}
