package io.colonnade.driver;

import java.util.List;

/**
 * The request is wrong, and sending it again cannot help: bad syntax, an unknown table, a size past
 * a limit.
 */
public class InvalidQueryException extends ColonnadeException {
  /** A request that was refused before it was sent. */
  public InvalidQueryException(String message) {
    super(message);
  }

  /** A request that a node refused. */
  public InvalidQueryException(String message, Outcome outcome, List<NodeFailure> nodeFailures) {
    super(message, outcome, nodeFailures, null);
  }
}
