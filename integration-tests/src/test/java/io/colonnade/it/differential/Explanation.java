package io.colonnade.it.differential;

import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The reasons for which the node may answer otherwise than Cassandra. */
enum Explanation {
  /** Says nothing of either server, and is bounded by the tests. */
  TIMEOUT(difference -> difference.expected().timedOut() || difference.actual().timedOut()),

  /** Cassandra failed with an internal error, where the node gives an answer or a proper error. */
  CASSANDRA_BROKE(
      difference ->
          Set.of("ServerError", "ReadFailureException", "WriteFailureException")
                  .contains(difference.expected().error())
              && !difference.actual().error().equals("ServerError"));

  private final Predicate<Difference> test;

  Explanation(Predicate<Difference> test) {
    this.test = test;
  }

  static Optional<Explanation> of(Difference difference) {
    return Stream.of(values()).filter(explanation -> explanation.test.test(difference)).findFirst();
  }
}
