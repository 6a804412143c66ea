package io.colonnade.benchmarks.feature;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.benchmarks.feature.Variant.Form;
import io.colonnade.benchmarks.load.Operation;
import io.colonnade.benchmarks.load.Samples;
import java.util.concurrent.CompletionStage;
import java.util.function.BiPredicate;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;

/** One call on a key, in both forms, and the check of its answer. */
record Call<R>(
    LongFunction<R> blocking,
    LongFunction<? extends CompletionStage<R>> async,
    BiPredicate<Long, R> isRight) {

  /** A write, whose only answer is that it did not fail. */
  static Call<Boolean> write(LongConsumer blocking, LongFunction<CompletionStage<?>> async) {
    return new Call<>(
        key -> {
          blocking.accept(key);
          return true;
        },
        key -> async.apply(key).thenApply(done -> true),
        (key, done) -> done);
  }

  /** The blocking form has a thread for each call in flight. */
  @SuppressWarnings("unchecked") // The answer is what this call's own functions gave.
  Operation as(Form form, int inFlight, long keys) {
    Operation operation =
        new Operation(
            inFlight,
            random -> random.nextLong(keys),
            form == Form.BLOCKING ? key -> completedFuture(blocking.apply(key)) : async::apply,
            (key, answer) -> Samples.require(isRight.test(key, (R) requireNonNull(answer)), key));
    return form == Form.BLOCKING ? operation.onThreads() : operation;
  }
}
