package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.storage.StorageException;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loops over asynchronous steps, one at a time, in constant stack and memory. */
final class Steps {
  private Steps() {}

  static CompletableFuture<Nothing> done() {
    return CompletableFuture.completedFuture(Nothing.NOTHING);
  }

  /** Runs the step until it gives false, or fails. */
  static CompletableFuture<Nothing> whileTrue(Supplier<CompletableFuture<Boolean>> step) {
    CompletableFuture<Nothing> end = new CompletableFuture<>();
    run(step, end);
    return end;
  }

  static <T> CompletableFuture<Nothing> each(
      Iterable<T> items, Function<T, CompletableFuture<?>> step) {
    Iterator<T> rest = items.iterator();
    return whileTrue(
        () ->
            rest.hasNext()
                ? step.apply(rest.next()).thenApply(unused -> true)
                : CompletableFuture.completedFuture(false));
  }

  /** Works through a range in steps, each of which gives the key to go on from. */
  static <T> CompletableFuture<Nothing> through(
      KeyRange range, Function<KeyRange, CompletableFuture<Partial<T>>> step) {
    KeyRange[] left = {range};
    return whileTrue(
        () ->
            step.apply(left[0])
                .thenApply(
                    partial -> {
                      if (partial.rest() == null) {
                        return false;
                      }
                      left[0] = range.from(partial.rest());
                      return true;
                    }));
  }

  /** Starts all steps at once, and gives their results in order. */
  static <T, R> CompletableFuture<List<R>> all(
      List<T> items, Function<T, CompletableFuture<R>> step) {
    List<CompletableFuture<R>> started = items.stream().map(step).toList();
    return CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
        .thenApply(unused -> started.stream().map(CompletableFuture::join).toList());
  }

  /** Runs work on another thread, and completes on the loop. */
  static <T> CompletableFuture<T> on(Executor worker, Loop loop, Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, worker)
        .whenCompleteAsync((value, failure) -> {}, loop);
  }

  static CompletableFuture<Nothing> pause(Loop loop, long nanos) {
    CompletableFuture<Nothing> over = new CompletableFuture<>();
    loop.schedule(nanos, () -> over.complete(Nothing.NOTHING));
    return over;
  }

  /** Starts an operation that takes a callback. */
  static <T> CompletableFuture<T> await(Consumer<Callback<T>> operation) {
    CompletableFuture<T> outcome = new CompletableFuture<>();
    operation.accept(Callback.of(outcome::complete, outcome::completeExceptionally));
    return outcome;
  }

  /** Tells a callback the outcome. */
  static <T> void report(CompletableFuture<T> outcome, Callback<T> callback) {
    outcome.whenComplete(
        (value, failure) -> {
          if (failure == null) {
            callback.onSuccess(value);
          } else {
            Throwable cause = causeOf(failure);
            callback.onFailure(
                cause instanceof RepairException || cause instanceof StorageException
                    ? new CqlException(ErrorCode.SERVER_ERROR, String.valueOf(cause.getMessage()))
                    : CqlException.from(cause));
          }
        });
  }

  static Throwable causeOf(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  private static void run(
      Supplier<CompletableFuture<Boolean>> step, CompletableFuture<Nothing> end) {
    CompletableFuture<Boolean> next;
    do {
      next = done().thenCompose(unused -> step.get());
    } while (next.isDone() && !next.isCompletedExceptionally() && next.join());
    next.whenComplete(
        (again, failure) -> {
          if (failure != null) {
            end.completeExceptionally(failure);
          } else if (again) {
            run(step, end);
          } else {
            end.complete(Nothing.NOTHING);
          }
        });
  }
}
