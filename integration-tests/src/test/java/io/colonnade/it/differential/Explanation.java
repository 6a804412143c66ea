package io.colonnade.it.differential;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The reasons for which the node may answer otherwise than Cassandra. */
enum Explanation {
  /** Says nothing of either server, and is bounded by the tests. */
  TIMEOUT,

  /** Cassandra failed with an internal error, where the node gives an answer or a proper error. */
  CASSANDRA_BROKE,

  /** Cassandra's pages do not add up to its own unpaged answer, which is the node's. */
  CASSANDRA_PAGED_WRONGLY;

  private static final Set<String> INTERNAL_ERRORS =
      Set.of("ServerError", "ReadFailureException", "WriteFailureException");

  static Optional<Explanation> of(Difference difference, Client oracle) {
    return Stream.of(values())
        .filter(explanation -> explanation.fits(difference, oracle))
        .findFirst();
  }

  private boolean fits(Difference difference, Client oracle) {
    Step step = difference.step();
    Outcome cassandra = difference.expected();
    Outcome node = difference.actual();
    return switch (this) {
      case CASSANDRA_PAGED_WRONGLY ->
          !step.writes()
              && (cassandra.succeeded() || !cassandra.error().equals("InvalidQueryException"))
              && oracle.run(step.unpaged()).join().matches(node);
      case TIMEOUT -> cassandra.timedOut() || node.timedOut();
      case CASSANDRA_BROKE ->
          INTERNAL_ERRORS.contains(cassandra.error()) && !INTERNAL_ERRORS.contains(node.error());
    };
  }
}
