package io.colonnade.driver;

import java.util.List;

/**
 * The session has reached its limit of requests, or the nodes refuse more work. Slow down, then
 * retry.
 */
public final class OverloadedException extends ColonnadeException {
  /** Lists the nodes that were tried, if any. */
  public OverloadedException(String message, Outcome outcome, List<NodeFailure> nodeFailures) {
    super(message, outcome, nodeFailures, null);
  }
}
