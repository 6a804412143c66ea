package io.colonnade.driver.internal.concurrent;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/** Turns async calls into blocking ones. */
public final class Blocking {
  private enum Wait {
    AT_ONCE,
    LATER
  }

  private static final ThreadLocal<Wait> STARTING = new ThreadLocal<>();

  private Blocking() {}

  /** Whether this thread is starting a call that it will wait for, and so may wait for room too. */
  public static boolean callerWaits() {
    return STARTING.get() != null;
  }

  /** Whether it will start nothing else first, so that there is no gain in gathering requests. */
  public static boolean callerWaitsAtOnce() {
    return STARTING.get() == Wait.AT_ONCE;
  }

  /** Starts a call and waits for its result. */
  public static <T> T call(Supplier<? extends CompletableFuture<T>> call) {
    return await(start(call, Wait.AT_ONCE));
  }

  /** Starts a call on behalf of a thread that will wait for it. */
  public static <F> F start(Supplier<F> call) {
    return start(call, Wait.LATER);
  }

  private static <F> F start(Supplier<F> call, Wait wait) {
    LoopThread.refuseBlocking();
    Wait outer = STARTING.get();
    STARTING.set(wait);
    try {
      return call.get();
    } finally {
      STARTING.set(outer);
    }
  }

  /** Waits for a result, and throws a failure unwrapped. An interrupt cancels the future. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      future.cancel(false);
      throw interrupted(e, Outcome.MAY_HAVE_BEEN_APPLIED);
    } catch (ExecutionException e) {
      RuntimeException failure = unchecked(e);
      if (failure instanceof ColonnadeException) {
        // It was made on an event loop, whose stack says nothing about the caller.
        failure.fillInStackTrace();
      }
      throw failure;
    }
  }

  /** A future's failure as something to throw. An error is thrown from here. */
  public static RuntimeException unchecked(Throwable failure) {
    Throwable cause = GuardedFuture.unwrap(failure);
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException runtime
        ? runtime
        : new ColonnadeException(cause.toString(), cause);
  }

  /** Restores the thread's interrupt, and returns the failure to report. */
  public static ColonnadeException interrupted(InterruptedException cause, Outcome outcome) {
    Thread.currentThread().interrupt();
    return new ColonnadeException(
        "The thread was interrupted while it waited for the cluster.", outcome, List.of(), cause);
  }
}
