package io.colonnade.it.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.ProcessCluster;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A node is killed while it files large values, collects their files and packs collections. Its
 * memory is small, so its files are too, and the collector is always at work.
 */
class KillTest {
  private static final int WRITERS = 4;
  private static final int KEYS_EACH = 16;
  private static final int WRITES_BETWEEN_KILLS = 600;

  private final int[] acknowledged = new int[WRITERS * KEYS_EACH];
  private final int[] sent = new int[acknowledged.length];
  private final AtomicInteger writes = new AtomicInteger();

  @Test
  void everyRowComesBackWholeAndNoOlderThanItWasAcknowledged() {
    try (ProcessCluster cluster = ColonnadeNodes.builder().arguments("--memory", "32MiB").start()) {
      try (Session session = Session.connect(cluster.contactPoint())) {
        session.keyspace("ks").createIfAbsent(Replication.factor(1));
        session.execute("CREATE TABLE ks.t (k int PRIMARY KEY, n int, body blob, s set<int>)");
      }
      for (int round = 1; round <= Integer.getInteger("colonnade.kills", 3); round++) {
        writeUntilKilled(cluster, round);
        cluster.node(0).start();
        try (Session session = Session.connect(cluster.contactPoint())) {
          IntStream.range(0, sent.length).forEach(key -> check(session, key));
        }
      }
    }
  }

  private void writeUntilKilled(ProcessCluster cluster, int round) {
    writes.set(0);
    try (Session session = Session.connect(cluster.contactPoint())) {
      List<CompletableFuture<Void>> writers =
          IntStream.range(0, WRITERS)
              .mapToObj(
                  writer ->
                      CompletableFuture.runAsync(
                          () -> write(session, writer, new Random(31L * round + writer)),
                          task -> new Thread(task).start()))
              .toList();
      await().atMost(Duration.ofMinutes(2)).until(() -> writes.get() >= WRITES_BETWEEN_KILLS);
      cluster.node(0).kill();
      writers.forEach(CompletableFuture::join);
    }
  }

  /** Some keys change seldom, so their values have to be moved. It ends at the first failure. */
  private void write(Session session, int writer, Random random) {
    while (true) {
      int key = writer * KEYS_EACH + random.nextInt(1 + random.nextInt(KEYS_EACH));
      int version = ++sent[key];
      try {
        session.execute(
            "INSERT INTO ks.t (k, n, body, s) VALUES (?, ?, ?, ?)",
            key,
            version,
            body(key, version),
            set(version));
      } catch (ColonnadeException killed) {
        return;
      }
      acknowledged[key] = version;
      writes.incrementAndGet();
    }
  }

  private void check(Session session, int key) {
    Row row = session.execute("SELECT n, body, s FROM ks.t WHERE k = ?", key).first().orElse(null);
    int version = row == null ? 0 : row.getInt("n");
    assertThat(version).as("version of %d", key).isBetween(acknowledged[key], sent[key]);
    if (row != null) {
      assertThat(row.get("body", byte[].class)).isEqualTo(body(key, version));
      assertThat(row.getSet("s", Integer.class)).isEqualTo(set(version));
    }
  }

  private static byte[] body(int key, int version) {
    Random random = new Random(((long) key << 32) + version);
    byte[] body = new byte[random.nextInt(200 << 10)];
    random.nextBytes(body);
    return body;
  }

  private static Set<Integer> set(int version) {
    return IntStream.range(version, version + 100).boxed().collect(Collectors.toSet());
  }
}
