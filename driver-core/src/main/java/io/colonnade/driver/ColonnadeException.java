package io.colonnade.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The root of Colonnade's failures. It is thrown itself for a lost connection, a failed replica and
 * a server's internal error. Messages never contain bound values.
 */
public class ColonnadeException extends RuntimeException {
  private final Outcome outcome;
  private final transient @Nullable List<NodeFailure> nodeFailures;

  /** A failure that changed nothing. */
  public ColonnadeException(String message) {
    this(message, null);
  }

  /** A failure that changed nothing. */
  public ColonnadeException(String message, @Nullable Throwable cause) {
    this(message, Outcome.NOT_APPLIED, List.of(), cause);
  }

  /** A failure whose message is followed by one line for each node. */
  public ColonnadeException(
      String message, Outcome outcome, List<NodeFailure> nodeFailures, @Nullable Throwable cause) {
    super(withNodes(message, nodeFailures), cause);
    this.outcome = outcome;
    this.nodeFailures = List.copyOf(nodeFailures);
  }

  private static String withNodes(String message, List<NodeFailure> nodeFailures) {
    StringBuilder text = new StringBuilder(message);
    nodeFailures.forEach(failure -> text.append("\n  ").append(failure));
    return text.toString();
  }

  /** What the request did to the data. */
  public Outcome outcome() {
    return outcome;
  }

  /** Whether a write may have taken effect despite this failure. */
  public boolean mayHaveBeenApplied() {
    return outcome == Outcome.MAY_HAVE_BEEN_APPLIED;
  }

  /** The nodes that were tried or skipped, in order, each with its cause. */
  public List<NodeFailure> nodeFailures() {
    return nodeFailures == null ? List.of() : nodeFailures;
  }
}
