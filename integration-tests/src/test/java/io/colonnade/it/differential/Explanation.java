package io.colonnade.it.differential;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The reasons for which the node may answer otherwise than Cassandra. */
enum Explanation {
  /** Says nothing of either server, and is bounded by the tests. */
  TIMEOUT,

  /** Cassandra failed with an internal error, where the node gives an answer or a proper error. */
  CASSANDRA_BROKE;

  private static final Set<String> INTERNAL_ERRORS =
      Set.of("ServerError", "ReadFailureException", "WriteFailureException");

  static Optional<Explanation> of(Difference difference) {
    return Stream.of(values()).filter(explanation -> explanation.fits(difference)).findFirst();
  }

  private boolean fits(Difference difference) {
    Outcome cassandra = difference.expected();
    Outcome node = difference.actual();
    return switch (this) {
      case TIMEOUT -> cassandra.timedOut() || node.timedOut();
      case CASSANDRA_BROKE ->
          INTERNAL_ERRORS.contains(cassandra.error()) && !INTERNAL_ERRORS.contains(node.error());
    };
  }
}
