package io.colonnade.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** No node could be reached, or too few replicas are alive for the consistency level. */
public final class UnavailableException extends ColonnadeException {
  /** Lists each node with the reason why it failed or was skipped. */
  public UnavailableException(
      String message, Outcome outcome, List<NodeFailure> nodeFailures, @Nullable Throwable cause) {
    super(message, outcome, nodeFailures, cause);
  }
}
