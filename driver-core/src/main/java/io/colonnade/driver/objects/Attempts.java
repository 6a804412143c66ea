package io.colonnade.driver.objects;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.Statement;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The tries at one conditional write. It remembers whether any of them has an unknown outcome. */
final class Attempts {
  /** Room for a try that times out, the read that settles it, and another try. */
  private static final int TIMEOUTS_IN_ALL = 3;

  private static final long MAX_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Store store;
  private final long startNanos = System.nanoTime();
  private long pauseNanos;
  private @Nullable ColonnadeException doubt;

  Attempts(Store store) {
    this.store = store;
  }

  /** Whether the write is known to have applied. If not, read serially and decide. */
  boolean applies(Statement write) {
    pauseBeforeRetry();
    try {
      return store.session().execute(write).wasApplied();
    } catch (ColonnadeException e) {
      if (!e.mayHaveBeenApplied()) {
        throw e;
      }
      doubt = e;
      return false;
    }
  }

  /** Records that no try so far was applied, and that their condition has ceased to hold. */
  void ruleOut() {
    doubt = null;
  }

  boolean isInDoubt() {
    return doubt != null;
  }

  /** A failure as the caller must see it: "not applied" is untrue once any try is in doubt. */
  ColonnadeException reported(ColonnadeException failure) {
    if (doubt == null) {
      return failure;
    }
    ColonnadeException unknown =
        new ColonnadeException(
            "A write to %s may have been applied. Read the object to find out. %s"
                .formatted(store.name(), doubt.getMessage()),
            Outcome.MAY_HAVE_BEEN_APPLIED,
            List.of(),
            doubt);
    unknown.addSuppressed(failure);
    return unknown;
  }

  private void pauseBeforeRetry() {
    if (pauseNanos > 0) {
      long timeoutNanos = requireNonNull(store.options().timeout()).duration().toNanos();
      if ((System.nanoTime() - startNanos) / TIMEOUTS_IN_ALL > timeoutNanos) {
        throw new ColonnadeException(
            "Gave up a write to %s, because others kept changing the same object first."
                .formatted(store.name()));
      }
      long nanos = ThreadLocalRandom.current().nextLong(pauseNanos);
      store.engine().block(() -> store.engine().delay(nanos));
    }
    pauseNanos = Math.min(MAX_PAUSE_NANOS, 2 * pauseNanos + 1_000_000);
  }
}
