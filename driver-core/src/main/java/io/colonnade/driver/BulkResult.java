package io.colonnade.driver;

import java.util.List;

/**
 * What became of the items of a bulk call.
 *
 * @param succeeded how many items succeeded
 * @param failures every item that failed, in the order given
 */
public record BulkResult<T>(long succeeded, List<Failure<T>> failures) {
  /** An item, its position among those given (from 0), and why it failed. */
  public record Failure<T>(long index, T item, RuntimeException cause) {
    @Override
    public String toString() {
      return "item " + index + ": " + cause;
    }
  }

  /** Copies the failures. */
  public BulkResult {
    failures = List.copyOf(failures);
  }

  /** Whether every item succeeded. */
  public boolean allSucceeded() {
    return failures.isEmpty();
  }

  /** Returns this result if every item succeeded, and otherwise throws with the first cause. */
  public BulkResult<T> orThrow() {
    if (failures.isEmpty()) {
      return this;
    }
    Failure<T> first = failures.get(0);
    boolean changed =
        succeeded > 0
            || failures.stream()
                .anyMatch(
                    failure ->
                        failure.cause() instanceof ColonnadeException e && e.mayHaveBeenApplied());
    throw new ColonnadeException(
        failures.size()
            + " of "
            + (succeeded + failures.size())
            + " items failed. The first was "
            + first,
        changed ? Outcome.MAY_HAVE_BEEN_APPLIED : Outcome.NOT_APPLIED,
        List.of(),
        first.cause());
  }
}
