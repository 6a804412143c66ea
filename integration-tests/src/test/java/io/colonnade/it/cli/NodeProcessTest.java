package io.colonnade.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.ProcessCluster;
import io.colonnade.servers.ServerProcess;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Real node processes, started by the {@code node} command and ended by signals. */
class NodeProcessTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int WRITERS = 16;
  private static final int MAX_WRITES = 1_000_000;

  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  private final AtomicInteger nextKey = new AtomicInteger();

  @Test
  void everyAcknowledgedWriteSurvivesKillingAllThreeNodesUnderLoad() {
    try (ProcessCluster cluster = ColonnadeNodes.builder().nodes(3).start()) {
      writeUntilStopped(
          cluster, () -> cluster.nodes().parallelStream().forEach(ServerProcess::kill));

      // Two nodes are a quorum, and so must between them hold all that a quorum acknowledged.
      List<ServerProcess> quorum = cluster.nodes().subList(1, 3);
      quorum.forEach(ServerProcess::launch);
      quorum.forEach(ServerProcess::awaitReady);

      assertEveryAcknowledgedWriteIsAt(quorum.get(0));
    }
  }

  @Test
  void sigtermEndsANodeQuietlyAndItStartsAgainWithItsData() {
    try (ProcessCluster cluster = ColonnadeNodes.builder().start()) {
      ServerProcess node = cluster.node(0);
      assertThat(
              Run.on(node.contactPoint(), "export", "SELECT data_center, rack FROM system.local")
                  .succeeds()
                  .out())
          .contains("datacenter1", "rack1");

      writeUntilStopped(cluster, () -> assertThat(node.stop()).isEqualTo(128 + 15));

      assertThat(node.log()).doesNotContain("WARN", "ERROR", "Exception");
      node.start();
      assertEveryAcknowledgedWriteIsAt(node);
    }
  }

  private void writeUntilStopped(ProcessCluster cluster, Runnable stop) {
    try (Session session = Session.connect(cluster.contactPoint())) {
      DynamicFamily<Integer, Integer, String> family =
          session
              .with(ConsistencyLevel.QUORUM, RequestTimeout.of(PATIENCE))
              .keyspace("load")
              .createIfAbsent(Replication.factor(cluster.nodes().size()))
              .family("writes", Integer.class, Integer.class, String.class)
              .createIfAbsent()
              .with(RequestTimeout.of(Duration.ofSeconds(15)));
      List<CompletableFuture<Void>> writers =
          Stream.generate(
                  () ->
                      CompletableFuture.runAsync(
                          () -> writeUntilRefused(family), task -> new Thread(task).start()))
              .limit(WRITERS)
              .toList();
      await().atMost(PATIENCE).until(() -> acknowledged.size() >= 2000);
      assertThat(writers).as("the load is still on").anyMatch(writer -> !writer.isDone());
      stop.run();
      writers.forEach(CompletableFuture::join);
    }
  }

  private void writeUntilRefused(DynamicFamily<Integer, Integer, String> family) {
    for (int key = nextKey.getAndIncrement(); key < MAX_WRITES; key = nextKey.getAndIncrement()) {
      try {
        family.put(key, 0, "value " + key);
      } catch (ColonnadeException stopped) {
        return;
      }
      acknowledged.add(key);
    }
  }

  private void assertEveryAcknowledgedWriteIsAt(ServerProcess node) {
    try (Session session = Session.connect(node.contactPoint())) {
      Session quorum = session.with(ConsistencyLevel.QUORUM, RequestTimeout.of(PATIENCE));
      // The nodes may not have heard from each other yet.
      Map<Integer, String> stored =
          await()
              .atMost(PATIENCE)
              .ignoreExceptionsInstanceOf(ColonnadeException.class)
              .until(
                  () ->
                      quorum.execute("SELECT key, value FROM load.writes").stream()
                          .collect(Collectors.toMap(row -> row.getInt(0), row -> row.getString(1))),
                  read -> true);

      assertThat(acknowledged.stream().filter(key -> !("value " + key).equals(stored.get(key))))
          .as("lost writes, of %s", acknowledged.size())
          .isEmpty();
    }
  }
}
