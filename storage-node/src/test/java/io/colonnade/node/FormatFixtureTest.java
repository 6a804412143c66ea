package io.colonnade.node;

import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The data folders of two nodes, as each format version wrote them, must open whole. To add a
 * version, list it below and run {@link #main} with the path of its new file. The file of a
 * released version never changes.
 */
class FormatFixtureTest {
  private static final String LARGE = "large ".repeat(2000);
  private static final String HUGE = LARGE.repeat(10);
  private static final String SET = "{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}";

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void opensWhole(int version, @TempDir Path folder) throws IOException {
    unzip(getClass().getResourceAsStream("/fixtures/format-" + version + ".zip"), folder);

    try (LocalCluster cluster = cluster(folder)) {
      await("the stored hint")
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> !cluster.node(1).stored("SELECT k FROM ks.plain WHERE k = 'hint'").isEmpty());
      cluster.nodes().forEach(FormatFixtureTest::assertWhole);
      if (version >= 2) {
        cluster.nodes().forEach(FormatFixtureTest::assertPackedAndFiled);
      }

      // The tombstones still hide older writes, and Paxos goes on from its stored state.
      run(cluster, "INSERT INTO ks.wide (k, c, d) VALUES (1, 'ranged', 1) USING TIMESTAMP 1");
      run(cluster, "INSERT INTO ks.plain (k, v) VALUES ('deleted', 'back') USING TIMESTAMP 1");
      assertWhole(cluster.node(0));
      run(cluster, "UPDATE ks.tally SET n = n + 1 WHERE k = 1");
      assertThat(rows(cluster.node(1), "SELECT n FROM ks.tally")).containsExactly("{n=43}");
      packAndFile(cluster);
      assertPackedAndFiled(cluster.node(1));
    }
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(file -> file.endsWith("FORMAT")))
          .hasSize(2)
          .allSatisfy(file -> assertThat(file).hasContent("2"));
    }
  }

  private static void packAndFile(LocalCluster cluster) {
    run(cluster, "CREATE TABLE IF NOT EXISTS ks.bulky (k int PRIMARY KEY, s set<int>, v text)");
    for (int time = 0; time < 2; time++) {
      run(cluster, "INSERT INTO ks.bulky (k, s, v) VALUES (1, %s, '%s')".formatted(SET, HUGE));
    }
  }

  private static void assertPackedAndFiled(ClusterNode node) {
    assertThat(rows(node, "SELECT s, v FROM ks.bulky"))
        .containsExactly("{s=" + SET.replace('{', '[').replace('}', ']') + ", v=" + HUGE + "}");
  }

  private static void assertWhole(ClusterNode node) {
    assertThat(rows(node, "SELECT k, v FROM ks.plain"))
        .containsExactlyInAnyOrder(
            "{k=claimed, v=first}", "{k=hint, v=late}", "{k=large, v=" + LARGE + "}");
    assertThat(rows(node, "SELECT * FROM ks.wide WHERE k = 1 AND c = 'kept' AND d = 1.5"))
        .containsExactly("{c=kept, d=1.50, k=1, l=[3, 1], m={\"b\": 2}, s=shared}");
    assertThat(rows(node, "SELECT c, d FROM ks.wide"))
        .containsExactly("{c=kept, d=2}", "{c=kept, d=1.50}");
  }

  /** Writes the fixture of the present format to the file that the argument names. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory("fixture");
    try (LocalCluster cluster = cluster(folder)) {
      fill(cluster);
      packAndFile(cluster);
      // A restart moves the data from the log into sorted files and blobs.
      cluster.node(0).stop();
      cluster.node(0).start();
      cluster.node(1).stop();
      Cql.run(cluster.node(0), ONE, "INSERT INTO ks.plain (k, v) VALUES ('hint', 'late')");
      await().until(() -> cluster.node(0).node().layers().coordinators().hintBytes() > 0);
      // The writer takes this after the hint.
      Cql.run(cluster.node(0), ONE, "DELETE FROM ks.plain WHERE k = 'deleted'");
    }
    zip(folder, Path.of(arguments[0]));
  }

  private static void fill(LocalCluster cluster) {
    """
    CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2}
    CREATE TABLE ks.plain (k text PRIMARY KEY, v text, gone int)
    CREATE TABLE ks.tally (k int PRIMARY KEY, n counter)
    CREATE TABLE ks.wide (k int, c text, d decimal, s text STATIC, l list<int>, m map<text, int>, \
    PRIMARY KEY (k, c, d)) WITH CLUSTERING ORDER BY (c ASC, d DESC)
    INSERT INTO ks.plain (k, v, gone) VALUES ('large', '%s', 1)
    INSERT INTO ks.plain (k, v) VALUES ('claimed', 'first') IF NOT EXISTS
    INSERT INTO ks.plain (k, v) VALUES ('expired', 'soon') USING TTL 1
    DELETE FROM ks.plain WHERE k = 'deleted'
    ALTER TABLE ks.plain DROP gone
    UPDATE ks.tally SET n = n + 42 WHERE k = 1
    INSERT INTO ks.wide (k, c, d, s, l, m) VALUES (1, 'kept', 1.50, 'shared', [3, 1], {'a': 1, 'b': 2})
    INSERT INTO ks.wide (k, c, d) VALUES (1, 'kept', 2)
    DELETE m['a'] FROM ks.wide WHERE k = 1 AND c = 'kept' AND d = 1.50
    DELETE FROM ks.wide WHERE k = 1 AND c = 'kept' AND d = 3
    DELETE FROM ks.wide WHERE k = 1 AND c > 'kept'
    """
        .formatted(LARGE)
        .lines()
        .forEach(statement -> run(cluster, statement));
  }

  private static LocalCluster cluster(Path folder) {
    // The folders remember their peer ports, so those must be ones that no system hands out.
    return LocalCluster.builder()
        .nodes(2)
        .antiEntropy(false)
        .data(folder)
        .configure((settings, index) -> settings.peerPort(17_411 + index))
        .start();
  }

  private static void run(LocalCluster cluster, String statement) {
    Cql.run(cluster.node(0), ALL, statement);
  }

  private static List<String> rows(ClusterNode node, String select) {
    List<Map<String, String>> rows = node.stored(select);
    return rows.stream().map(row -> new TreeMap<>(row).toString()).toList();
  }

  /** Leaves out RocksDB's reports, which tell of the machine and are not data. */
  private static void zip(Path folder, Path target) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(target));
        Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (!file.getFileName().toString().matches("LOG.*|OPTIONS.*")) {
          zip.putNextEntry(new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
          Files.copy(file, zip);
        }
      }
    }
  }

  private static void unzip(InputStream source, Path folder) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(source)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }
}
