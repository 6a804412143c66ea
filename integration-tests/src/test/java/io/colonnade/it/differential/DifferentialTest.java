package io.colonnade.it.differential;

import io.colonnade.it.harness.SharedServers;
import io.colonnade.node.LocalCluster;
import org.junit.jupiter.api.Test;

/**
 * Generated statements get the same answers from the node as from Cassandra.
 *
 * <p>For a longer run, set {@code differential.seed} (the first), {@code differential.seeds}, and
 * for each seed {@code differential.tables} and {@code differential.statements}. {@code
 * differential.examples} prints that many differences for each explanation.
 */
class DifferentialTest {

  private final long firstSeed = Long.getLong("differential.seed", 1);
  private final int seeds = Integer.getInteger("differential.seeds", 1);
  private final int tables = Integer.getInteger("differential.tables", 8);
  private final int statements = Integer.getInteger("differential.statements", 4000);

  @Test
  void nodeAnswersAsCassandraDoes() {
    String cassandra = SharedServers.cassandra();
    Tally tally = new Tally();
    try (LocalCluster node = LocalCluster.start(1)) {
      for (long seed = firstSeed; seed < firstSeed + seeds; seed++) {
        String keyspace = Client.newKeyspace();
        try (Client reference = new Client(cassandra, keyspace, 1);
            Client subject = new Client(node.contactPoint(), keyspace, 1)) {
          Comparison comparison =
              new Comparison(
                  reference,
                  subject,
                  tally,
                  (difference, table) -> Explanation.of(difference, table, reference),
                  seed,
                  tables);
          comparison.run(statements / 2);
          comparison.alterTables();
          comparison.run(statements / 2);
        }
        if (seeds > 1) {
          System.out.println("After seed " + seed + ", " + tally);
        }
      }
    }
    tally.assertAgreement();
  }
}
