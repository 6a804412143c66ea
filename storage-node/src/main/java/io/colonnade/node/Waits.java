package io.colonnade.node;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

/** The blocking that the API does on its caller's thread. An interrupt ends it, and stays set. */
final class Waits {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private Waits() {}

  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    }
  }

  /** {@code what} completes the sentence "Gave up waiting for ...". */
  static void until(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (long pauseMillis = 1; !condition.getAsBoolean(); ) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException(
            "Gave up waiting for " + what + " after " + PATIENCE.toSeconds() + " s.");
      }
      try {
        Thread.sleep(Math.min(pauseMillis++, 20));
      } catch (InterruptedException e) {
        throw interrupted(e);
      }
    }
  }

  private static IllegalStateException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IllegalStateException("Interrupted while waiting for a node.", cause);
  }
}
