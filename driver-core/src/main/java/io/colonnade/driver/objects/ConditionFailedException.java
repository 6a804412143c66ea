package io.colonnade.driver.objects;

import io.colonnade.driver.ColonnadeException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A conditional put or delete found another object than it expected, and changed nothing. */
public final class ConditionFailedException extends ColonnadeException {
  private final transient @Nullable ObjectInfo current;

  ConditionFailedException(String store, Condition condition, @Nullable Manifest found) {
    super(
        "A write to %s expected %s under its name, but found %s."
            .formatted(
                store,
                condition.expected(),
                found == null ? "none" : "one with ETag " + found.info().etag()));
    this.current = found == null ? null : found.info();
  }

  /** The object that was there. */
  public Optional<ObjectInfo> current() {
    return Optional.ofNullable(current);
  }
}
