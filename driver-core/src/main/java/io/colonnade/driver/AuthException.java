package io.colonnade.driver;

import java.util.List;

/** The credentials are wrong or missing, or the role lacks a permission. */
public final class AuthException extends ColonnadeException {
  /** Lists the nodes that refused. */
  public AuthException(String message, Outcome outcome, List<NodeFailure> nodeFailures) {
    super(message, outcome, nodeFailures, null);
  }
}
