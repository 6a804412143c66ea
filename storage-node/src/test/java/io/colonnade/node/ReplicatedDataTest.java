package io.colonnade.node;

import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static java.nio.ByteBuffer.wrap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.linear.History;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Rows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Three real nodes, with no hints and no anti-entropy. */
class ReplicatedDataTest {
  private static LocalCluster cluster;

  @BeforeAll
  static void start() {
    cluster = LocalCluster.builder().nodes(3).hints(false).antiEntropy(false).start();
    run(
        0,
        ALL,
        "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
    run(0, ALL, "CREATE TABLE ks.t (k text, c int, s int STATIC, v int, PRIMARY KEY (k, c))");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void paxosStateLeavesTheDiskWithItsPartition() {
    try (LocalCluster pair = LocalCluster.start(2)) {
      ClusterNode node = pair.node(0);
      Cql.run(
          node,
          ALL,
          "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2}");
      Cql.run(node, ALL, "CREATE TABLE k.t (k int, c int, PRIMARY KEY (k, c))");
      for (int key = 0; key < 50; key++) {
        String insert = "INSERT INTO k.t (k, c) VALUES (%d, 0) IF NOT EXISTS USING TTL %d";
        Cql.run(node, ALL, insert.formatted(key, key < 3 ? 0 : 60));
      }
      assertThat(paxosStates(node)).isEqualTo(50);

      await()
          .atMost(Duration.ofMinutes(1))
          .pollInterval(Duration.ofSeconds(1))
          .until(
              () -> {
                pair.advanceClock(Duration.ofDays(11));
                return pair.nodes().stream().allMatch(each -> paxosStates(each) == 3);
              });
      assertThat(node.stored("SELECT k FROM k.t")).hasSize(3);
    }
  }

  private static int paxosStates(ClusterNode node) {
    int count = 0;
    try (Cursor cursor = node.node().layers().replica().store().cursor(Space.PAXOS)) {
      for (boolean found = cursor.seek(new byte[0]); found; found = cursor.next()) {
        count++;
      }
    }
    return count;
  }

  @Test
  void aStaleReplicaIsMendedByAQuorumReadAndByAReadAtOneThatItDidNotServe() {
    cluster.node(2).stop();
    run(0, QUORUM, "INSERT INTO ks.t (k, c, v) VALUES ('quorum', 0, 1)");
    run(0, QUORUM, "INSERT INTO ks.t (k, c, v) VALUES ('one', 0, 2)");
    cluster.node(2).start();
    assertThat(storedOnLast("quorum")).isEmpty();

    run(2, QUORUM, "SELECT v FROM ks.t WHERE k = 'quorum'");
    eventually(() -> storedOnLast("quorum").equals(List.of(Map.of("v", "1"))));
    assertThat(storedOnLast("one")).isEmpty();

    assertThat(run(0, ONE, "SELECT v FROM ks.t WHERE k = 'one'")).hasSize(1);
    eventually(() -> storedOnLast("one").equals(List.of(Map.of("v", "2"))));
  }

  @Test
  void aReadWithNoSnapshotNeverSeesPartOfACommit() {
    String save =
        """
        BEGIN BATCH
          DELETE FROM ks.t USING TIMESTAMP %1$d WHERE k = 'whole';
          INSERT INTO ks.t (k, c, s, v) VALUES ('whole', 0, %2$d, %2$d) USING TIMESTAMP %2$d;
          INSERT INTO ks.t (k, c, v) VALUES ('whole', 1, %2$d) USING TIMESTAMP %2$d;
        APPLY BATCH
        """;
    run(0, ALL, save.formatted(1, 2));
    var writer =
        inThread(
            () ->
                IntStream.range(2, 300)
                    .forEach(i -> run(0, ONE, save.formatted(2 * i - 1, 2 * i))));

    do {
      List<byte[][]> rows = run(0, ONE, "SELECT s, v FROM ks.t WHERE k = 'whole' AND c IN (0, 1)");
      byte[] version = rows.isEmpty() ? null : rows.get(0)[0];
      assertThat(rows)
          .hasSize(2)
          .allSatisfy(row -> assertThat(row).isDeepEqualTo(new byte[][] {version, version}));
    } while (!writer.isDone());
    writer.join();
  }

  @Test
  void conditionalWritesThroughEveryNodeAreLinearizableWhileNodesStop() {
    run(0, ALL, "INSERT INTO ks.t (k, c, v) VALUES ('contested', 0, 0)");
    Contest contest = new Contest();
    var clients =
        IntStream.range(0, 6).mapToObj(i -> inThread(() -> contest.compete(i % 3))).toList();
    try {
      for (int node = 0; node < 3; node++) {
        contest.awaitProgress();
        contest.whileStopped(node, contest::awaitProgress);
      }
      contest.awaitProgress();
    } finally {
      contest.over.set(true);
    }
    clients.forEach(CompletableFuture::join);

    contest.history.check();
  }

  private static final class Contest {
    final History<Integer> history = new History<>(0);
    final AtomicBoolean over = new AtomicBoolean();
    final AtomicInteger lastValue = new AtomicInteger();
    final AtomicInteger applied = new AtomicInteger();

    /** A node's own clients pause while it is stopped. The others' rounds run on into the stop. */
    final List<ReadWriteLock> doors =
        IntStream.range(0, 3)
            .<ReadWriteLock>mapToObj(i -> new ReentrantReadWriteLock(true))
            .toList();

    void compete(int node) {
      int seen = 0;
      while (!over.get()) {
        doors.get(node).readLock().lock();
        try {
          seen = swap(node, seen);
        } finally {
          doors.get(node).readLock().unlock();
        }
      }
    }

    int swap(int node, int expected) {
      int value = lastValue.incrementAndGet();
      var call = history.beginSwap(expected, value);
      try {
        String cql = "UPDATE ks.t SET v = %d WHERE k = 'contested' AND c = 0 IF v = %d";
        byte[][] answer = run(node, QUORUM, cql.formatted(value, expected)).get(0);
        if (answer[0][0] == 0) {
          call.saw(wrap(answer[1]).getInt());
          return wrap(answer[1]).getInt();
        }
        call.applied();
        applied.incrementAndGet();
        return value;
      } catch (CqlException e) {
        if (e.code() == ErrorCode.UNAVAILABLE || e.code() == ErrorCode.OVERLOADED) {
          call.refused();
        }
        return expected;
      }
    }

    void whileStopped(int node, Runnable action) {
      doors.get(node).writeLock().lock();
      try {
        cluster.node(node).stop();
        action.run();
      } finally {
        cluster.node(node).start();
        doors.get(node).writeLock().unlock();
      }
    }

    void awaitProgress() {
      int target = applied.get() + 20;
      eventually(() -> applied.get() >= target);
    }
  }

  private static CompletableFuture<Void> inThread(Runnable task) {
    return CompletableFuture.runAsync(task, work -> new Thread(work).start());
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(10)).until(condition);
  }

  private static List<Map<String, String>> storedOnLast(String key) {
    return cluster.node(2).stored("SELECT v FROM ks.t WHERE k = '" + key + "'");
  }

  private static List<byte[][]> run(int node, Consistency level, String cql) {
    return Cql.run(cluster.node(node), level, cql) instanceof Rows rows ? rows.toList() : List.of();
  }
}
