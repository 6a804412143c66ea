package io.colonnade.driver;

import java.util.List;

/** The request's deadline passed, or a node gave up waiting for replicas. */
public final class RequestTimeoutException extends ColonnadeException {
  /** Lists the nodes that were tried. */
  public RequestTimeoutException(String message, Outcome outcome, List<NodeFailure> nodeFailures) {
    super(message, outcome, nodeFailures, null);
  }
}
