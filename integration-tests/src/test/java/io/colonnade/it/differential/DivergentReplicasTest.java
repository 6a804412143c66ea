package io.colonnade.it.differential;

import io.colonnade.node.LocalCluster;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * Generated statements get the same answers at QUORUM from replicas that differ as from one node.
 */
class DivergentReplicasTest {
  private static final int NODES = 3;
  private static final int TABLES = 40;
  private static final int STATEMENTS_PER_TURN = 300;

  private final long seed = Long.getLong("differential.seed", 1);
  private final int turns = Integer.getInteger("differential.turns", 9);

  /**
   * The nodes take turns at being cut off, with no hints or anti-entropy. So each misses a third of
   * the writes, and every quorum includes the replica that missed the turn before.
   */
  @Test
  void quorumHidesTheWritesThatEachReplicaMissed() {
    String keyspace = Client.newKeyspace();

    Tally tally = new Tally();
    try (LocalCluster single = LocalCluster.start(1);
        LocalCluster cluster =
            LocalCluster.builder().nodes(NODES).hints(false).antiEntropy(false).start();
        Client reference = new Client(single.contactPoint(), keyspace, 1);
        Client subject = new Client(cluster.contactPoint(), keyspace, NODES)) {
      Comparison comparison =
          new Comparison(
              reference, subject, tally, (difference, table) -> Optional.empty(), seed, TABLES);
      for (int turn = 0; turn < turns; turn++) {
        cluster.isolate(turn % NODES);
        subject.coordinateThrough(
            cluster.node((turn + 1 + turn / NODES % 2) % NODES).contactPoint());
        comparison.run(STATEMENTS_PER_TURN);
        cluster.heal();
      }
    }
    tally.assertAgreement();
  }
}
