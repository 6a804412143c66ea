package io.colonnade.node;

import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.colonnade.protocol.error.CqlException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Membership changes on real sockets, threads and disks. The simulation adds the faults. */
class MembershipTest {
  private static final int MAX_WRITES = 20_000;

  private final List<String> acknowledged = new CopyOnWriteArrayList<>();
  private volatile boolean writing = true;

  @Test
  void everyRowEndsOnExactlyItsReplicasAsNodesComeAndGoUnderLoad() {
    try (LocalCluster cluster = LocalCluster.builder().nodes(3).antiEntropy(false).start()) {
      ClusterNode steady = cluster.node(1);
      Cql.run(steady, ONE, "CREATE KEYSPACE k WITH replication = " + replication(2));
      Cql.run(steady, ONE, "CREATE TABLE k.t (k int PRIMARY KEY)");
      CompletableFuture<Void> load =
          CompletableFuture.runAsync(() -> write(steady), r -> new Thread(r).start());
      try {
        await().atMost(Duration.ofMinutes(1)).until(() -> acknowledged.size() > 100);
        changeMembers(cluster);
      } finally {
        writing = false;
        load.join();
      }

      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () -> {
                Map<String, Long> copies = copies(cluster);
                assertThat(acknowledged).allMatch(key -> copies.getOrDefault(key, 0L) == 3);
              });
      assertThatThrownBy(cluster.node(2)::start).hasMessageContaining("taken out of its cluster");
    }
  }

  private static void changeMembers(LocalCluster cluster) {
    cluster.addNode();
    Cql.run(cluster.node(1), ONE, "ALTER KEYSPACE k WITH replication = " + replication(3));
    cluster.addNode();
    cluster.node(0).decommission();
    cluster.node(2).stop();
    cluster.node(2).remove();
    cluster.node(3).stop();
    cluster.addNode(settings -> settings.replaces(cluster.node(3).hostId()));
    cluster.addNode();
  }

  private void write(ClusterNode via) {
    for (int key = 0; writing && key < MAX_WRITES; key++) {
      try {
        Cql.run(via, QUORUM, "INSERT INTO k.t (k) VALUES (" + key + ")");
        acknowledged.add(Integer.toString(key));
      } catch (CqlException unknownOutcome) {
        // Only what was acknowledged is promised.
      }
      LockSupport.parkNanos(1_000_000);
    }
  }

  private static Map<String, Long> copies(LocalCluster cluster) {
    return cluster.nodes().stream()
        .filter(ClusterNode::isRunning)
        .flatMap(node -> node.stored("SELECT k FROM k.t").stream())
        .collect(Collectors.groupingBy(row -> row.get("k"), Collectors.counting()));
  }

  private static String replication(int factor) {
    return "{'class': 'NetworkTopologyStrategy', 'datacenter1': " + factor + "}";
  }
}
