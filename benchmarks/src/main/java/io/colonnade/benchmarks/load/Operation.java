package io.colonnade.benchmarks.load;

import java.util.concurrent.CompletionStage;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One kind of request: how to draw its key, send it, and check its answer.
 *
 * @param inFlight how many are sent at a time
 * @param blocks whether sending waits for the answer, and so needs a thread for each in flight
 */
public record Operation(
    int inFlight,
    ToLongFunction<RandomGenerator> keys,
    LongFunction<CompletionStage<?>> send,
    Check check,
    boolean blocks) {

  public Operation(
      int inFlight,
      ToLongFunction<RandomGenerator> keys,
      LongFunction<CompletionStage<?>> send,
      Check check) {
    this(inFlight, keys, send, check, false);
  }

  /** The check of a plain write, whose only answer is that it did not fail. */
  public static final Check ACKNOWLEDGED = (key, result) -> {};

  /** Throws if the result is not the right one for the key. */
  public interface Check {
    void check(long key, @Nullable Object result);
  }

  /** This operation and the other, with even odds. The lowest bit of a key says which it is for. */
  public Operation halfAndHalf(Operation other) {
    return new Operation(
        inFlight,
        random -> keys.applyAsLong(random) << 1 | random.nextInt(2),
        key -> ((key & 1) == 0 ? this : other).send.apply(key >> 1),
        (key, result) -> ((key & 1) == 0 ? this : other).check.check(key >> 1, result),
        blocks);
  }

  Operation withKeys(ToLongFunction<RandomGenerator> distribution) {
    return new Operation(inFlight, distribution, send, check, blocks);
  }

  public Operation onThreads() {
    return new Operation(inFlight, keys, send, check, true);
  }
}
