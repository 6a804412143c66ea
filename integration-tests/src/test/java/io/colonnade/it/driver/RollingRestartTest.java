package io.colonnade.it.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.node.LocalCluster;
import io.colonnade.servers.Cassandra;
import io.colonnade.servers.ProcessCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Three nodes restart in turn under QUORUM load, and the application sees no error. */
class RollingRestartTest {
  private static final int WRITERS = 4;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final AtomicLong rounds = new AtomicLong();
  private final AtomicBoolean stop = new AtomicBoolean();
  private final List<CompletableFuture<Void>> writers = new ArrayList<>();

  @Test
  void onColonnadeNodes() {
    try (LocalCluster cluster = LocalCluster.start(3)) {
      underLoad(
          cluster.contactPoint(),
          index -> {
            cluster.node(index).stop();
            awaitProgress();
            cluster.node(index).start();
          });
    }
  }

  @Test
  @Tag("long")
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void onCassandra() {
    assumeTrue(Cassandra.runsOnThisJdk(), "Cassandra 5.0 runs on no JDK after 17.");
    try (ProcessCluster cluster = Cassandra.builder().tunedForTests().nodes(3).start()) {
      underLoad(
          cluster.contactPoint(),
          index -> {
            cluster.node(index).stop();
            awaitProgress();
            cluster.node(index).start();
          });
    }
  }

  private void underLoad(String contactPoint, IntConsumer restart) {
    ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
    try (Session session =
        Session.builder()
            .contactPoints(contactPoint)
            .defaults(ConsistencyLevel.QUORUM, RequestTimeout.of(PATIENCE))
            .build()) {
      awaitAllConnected(session);
      session.keyspace("rolling").createIfAbsent(Replication.factor(3));
      session.execute("CREATE TABLE rolling.t (k int PRIMARY KEY, v bigint)");
      for (int writer = 0; writer < WRITERS; writer++) {
        int firstKey = 100 * writer;
        writers.add(CompletableFuture.runAsync(() -> writeAndReadBack(session, firstKey), threads));
      }
      for (int index = 0; index < 3; index++) {
        awaitProgress();
        restart.accept(index);
        awaitAllConnected(session);
      }
      awaitProgress();
      stop.set(true);
      writers.forEach(CompletableFuture::join);
    } finally {
      stop.set(true);
      threads.shutdown();
    }
  }

  private void writeAndReadBack(Session session, int firstKey) {
    for (long value = 0; !stop.get(); value++) {
      int key = firstKey + (int) (value % 100);
      session.execute("INSERT INTO rolling.t (k, v) VALUES (?, ?)", key, value);
      assertThat(
              session
                  .execute("SELECT v FROM rolling.t WHERE k = ?", key)
                  .first()
                  .orElseThrow()
                  .getLong(0))
          .isEqualTo(value);
      rounds.incrementAndGet();
    }
  }

  /** Waits for more rounds, and throws at once what a writer has met. */
  private void awaitProgress() {
    long target = rounds.get() + 200;
    await()
        .atMost(PATIENCE)
        .until(() -> rounds.get() > target || writers.stream().anyMatch(CompletableFuture::isDone));
    writers.forEach(writer -> writer.getNow(null));
  }

  private static void awaitAllConnected(Session session) {
    await()
        .atMost(PATIENCE)
        .until(
            () -> session.ring().nodes().stream().filter(session.ring()::isConnected).count() == 3);
  }
}
