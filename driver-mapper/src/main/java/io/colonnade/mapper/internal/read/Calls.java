package io.colonnade.mapper.internal.read;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.colonnade.driver.internal.lane.Engine;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The rules that every call follows: failures go to the future, and users' functions stay off the
 * event loops.
 */
public final class Calls {
  private Calls() {}

  /** Starts a call, on a worker if it would otherwise run a user's function on an event loop. */
  public static <R> CompletableFuture<R> start(
      Engine engine, boolean runsUserCode, Supplier<CompletableFuture<R>> call) {
    if (runsUserCode && engine.onLoop()) {
      return CompletableFuture.supplyAsync(call, engine.workers()).thenCompose(Function.identity());
    }
    try {
      return call.get();
    } catch (RuntimeException e) {
      return failedFuture(e);
    }
  }

  /** Decodes an answer, on a worker if that runs a user's function. */
  public static <A, R> CompletableFuture<R> decode(
      Engine engine, Decoder<?> decoder, CompletableFuture<A> answer, Function<A, R> decode) {
    return decoder.runsUserCode()
        ? answer.thenApplyAsync(decode, engine.workers())
        : answer.thenApply(decode);
  }

  /** The failure that a dependent future has wrapped. */
  public static Throwable cause(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  /** Runs a step after a future, whichever way that ends, with its failure unwrapped. */
  public static <A, R> CompletableFuture<R> either(
      CompletableFuture<A> future,
      Function<A, CompletableFuture<R>> onResult,
      Function<Throwable, CompletableFuture<R>> onFailure) {
    return future
        .handle(
            (result, failure) ->
                failure == null ? onResult.apply(result) : onFailure.apply(cause(failure)))
        .thenCompose(Function.identity());
  }
}
