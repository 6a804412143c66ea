package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.mapper.OutcomeUnknownException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/**
 * Runs the steps of an async call that belong to the user on the thread that waits for the call.
 */
final class CallerThread {
  private CallerThread() {}

  static <R> R run(Engine engine, Function<Executor, CompletableFuture<R>> call) {
    BlockingQueue<Runnable> steps = new LinkedBlockingQueue<>();
    CompletableFuture<R> result = engine.block(() -> completedFuture(call.apply(steps::add)));
    result.whenComplete((value, failure) -> steps.add(() -> {}));
    try {
      while (!result.isDone()) {
        steps.take().run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new OutcomeUnknownException(
          "Interrupted while waiting for a write, which may have been applied.", e);
    }
    return engine.block(() -> result);
  }
}
