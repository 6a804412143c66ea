package io.colonnade.node;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.colonnade.node.internal.repair.Job;
import io.colonnade.node.internal.repair.Repair;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupTest {
  private static final String ROWS =
      "SELECT p, c, s, v, writetime(v), maxwritetime(m), m, b, u FROM k.t";

  @TempDir static Path folder;
  private static Path snapshot;
  private static List<String> rows;

  @BeforeAll
  static void takeASnapshotOfReplicasThatDisagree() throws IOException {
    try (LocalCluster source =
        LocalCluster.builder()
            .nodes(3)
            .hints(false)
            .antiEntropy(false)
            .data(folder.resolve("source"))
            .start()) {
      run(
          source,
          "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
      run(source, "CREATE TYPE k.size (w int, h int)");
      run(
          source,
          "CREATE TABLE k.t (p int, c int, gone int, s text STATIC, m map<int, text>, b blob, u size, PRIMARY KEY (p, c))");
      run(source, "ALTER TABLE k.t DROP gone");
      run(source, "ALTER TABLE k.t ADD v int");
      run(source, "CREATE TABLE k.hits (p int PRIMARY KEY, n counter)");
      run(source, "UPDATE k.hits SET n = n + 5 WHERE p = 1");
      for (int i = 0; i < 60; i++) {
        run(
            source,
            "INSERT INTO k.t (p, c, s, v, m, u) VALUES (%d, %d, 's', %d, {1: 'a'}, {w: 1, h: 2})"
                .formatted(i / 3, i, i));
      }
      source.node(2).stop();
      run(source, "DELETE FROM k.t WHERE p = 3");
      run(source, "UPDATE k.t SET b = 0x" + "ef".repeat(50_000) + " WHERE p = 4 AND c = 12");
      // The first is filed beside RocksDB, and the second, being a rewrite, is packed.
      run(source, "UPDATE k.t SET b = 0x" + "ab".repeat(150_000) + " WHERE p = 5 AND c = 15");
      for (String text : List.of("old", "new")) {
        String map =
            IntStream.range(0, 20).mapToObj(i -> i + ": '" + text + "'").collect(joining(", "));
        run(source, "UPDATE k.t SET m = {" + map + "} WHERE p = 6 AND c = 18");
      }
      source.node(2).start();

      assertThat(finish(repair(source).snapshot("nightly")).error()).isNull();

      rows = select(source, ROWS);
      run(source, "INSERT INTO k.t (p, c, v) VALUES (100, 0, 0)");
      assertThat(finish(repair(source).snapshot("nightly")).error()).contains("exists already");
    }
    snapshot = Files.createDirectory(folder.resolve("gathered"));
    for (int node = 0; node < 3; node++) {
      try (Stream<Path> parts =
          Files.list(folder.resolve("source/node" + node + "/snapshots/nightly"))) {
        Path part = parts.findFirst().orElseThrow();
        Files.move(part, snapshot.resolve(part.getFileName()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "4, 3"})
  void aClusterOfAnotherSizeGetsEveryRowWithItsTimestamps(int nodes, int factor) {
    try (LocalCluster target = LocalCluster.start(nodes)) {
      run(
          target,
          "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': "
              + factor
              + "}");

      // A second run, as after a failure, changes nothing.
      for (int run = 0; run < 2; run++) {
        Job restore = finish(repair(target).restore(snapshot));
        assertThat(restore.error()).isNull();
        assertThat(select(target, ROWS)).hasSize(57).isEqualTo(rows);
      }
      run(target, "UPDATE k.hits SET n = n + 1 WHERE p = 1");
      assertThat(select(target, "SELECT n FROM k.hits")).containsExactly("0000000000000006");
    }
  }

  @Test
  void aSnapshotThatIsNotWholeIsRefusedBeforeAnythingIsCreated(@TempDir Path broken)
      throws IOException {
    try (LocalCluster target = LocalCluster.start(1);
        Stream<Path> parts = Files.list(snapshot)) {
      assertThat(finish(repair(target).restore(broken)).error()).contains("holds no snapshot");

      Path part = parts.findFirst().orElseThrow();
      Path manifest = Files.createDirectory(broken.resolve(part.getFileName())).resolve("manifest");
      byte[] bytes = Files.readAllBytes(part.resolve("manifest"));
      Files.write(manifest, bytes);
      assertThat(finish(repair(target).restore(broken)).error())
          .contains("lacks the parts of these nodes");

      bytes[bytes.length / 2] ^= 1;
      Files.write(manifest, bytes);
      assertThat(finish(repair(target).restore(broken)).error()).contains("manifest is damaged");
      assertThat(select(target, "SELECT * FROM system_schema.keyspaces WHERE keyspace_name = 'k'"))
          .isEmpty();

      assertThatThrownBy(() -> repair(target).snapshot("../escape"))
          .hasMessageContaining("letters, digits");
    }
  }

  @Test
  void aSnapshotNeedsAMajorityOfEveryRange() {
    try (LocalCluster cluster = LocalCluster.start(3)) {
      run(
          cluster,
          "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2}");
      cluster.node(1).stop();

      assertThat(finish(repair(cluster).snapshot("partial")).error())
          .contains("keyspace k has 1 of 2 up");
    }
  }

  private static Repair repair(LocalCluster cluster) {
    return cluster.node(0).node().layers().repair();
  }

  private static Job finish(Job job) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(10))
        .until(() -> job.state() != Job.State.RUNNING);
    return job;
  }

  private static Result run(LocalCluster cluster, String cql) {
    return Cql.run(cluster.node(0), Consistency.QUORUM, cql);
  }

  private static List<String> select(LocalCluster cluster, String cql) {
    return ((Rows) run(cluster, cql))
        .toList().stream()
            .map(
                row ->
                    Arrays.stream(row)
                        .map(cell -> cell == null ? "null" : HexFormat.of().formatHex(cell))
                        .collect(Collectors.joining(" ")))
            .toList();
  }
}
