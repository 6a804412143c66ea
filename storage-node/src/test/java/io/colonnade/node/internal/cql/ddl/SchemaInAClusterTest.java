package io.colonnade.node.internal.cql.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.Cql;
import io.colonnade.node.LocalCluster;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.message.SchemaChange;
import io.colonnade.protocol.message.SchemaChange.Kind;
import io.colonnade.protocol.message.SchemaChange.Target;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a single Cassandra node cannot be the oracle for. */
class SchemaInAClusterTest {
  private static LocalCluster cluster;

  @BeforeAll
  static void start() {
    cluster = LocalCluster.start(3);
    run(
        0,
        "CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void ofCreationsThroughAllNodesAtOnceExactlyOneChangesTheSchema() {
    List<CompletableFuture<Result>> creations =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () ->
                            run(i % 3, "CREATE TABLE IF NOT EXISTS shop.raced (k int PRIMARY KEY)"),
                        task -> new Thread(task).start()))
            .toList();

    assertThat(creations)
        .extracting(CompletableFuture::join)
        .filteredOn(result -> !(result instanceof Result.Done))
        .containsExactly(
            new Result.SchemaChanged(
                new SchemaChange(Kind.CREATED, Target.TABLE, "shop", "raced")));
    for (int node = 0; node < 3; node++) {
      assertThat(
              firstCells(
                  node,
                  "SELECT id FROM system_schema.tables WHERE keyspace_name = 'shop' AND table_name = 'raced'"))
          .hasSize(1)
          .isEqualTo(
              firstCells(
                  0,
                  "SELECT id FROM system_schema.tables WHERE keyspace_name = 'shop' AND table_name = 'raced'"));
    }
  }

  @Test
  void coordinatorReportsAgreementAsSoonAsAChangeReturns() {
    run(1, "CREATE TYPE shop.agreed (a int)");

    String version = firstCells(1, "SELECT schema_version FROM system.local").get(0);
    assertThat(firstCells(1, "SELECT schema_version FROM system.peers_v2"))
        .containsExactly(version, version);
  }

  @Test
  void replicaThatMissedATruncationBringsNothingBack() {
    run(0, "CREATE TABLE shop.emptied (k int PRIMARY KEY)");
    Cql.run(
        cluster.node(0),
        Consistency.ALL,
        "INSERT INTO shop.emptied (k) VALUES (1) USING TIMESTAMP 9000000000000000");
    cluster.node(2).stop();

    assertThat(run(0, "TRUNCATE shop.emptied")).isEqualTo(Result.Done.INSTANCE);
    run(0, "INSERT INTO shop.emptied (k) VALUES (2) USING TIMESTAMP 1");
    cluster.node(2).start();

    assertThat(cells(Cql.run(cluster.node(2), Consistency.ALL, "SELECT k FROM shop.emptied")))
        .containsExactly("00000002");
  }

  @Test
  void columnThatIsAddedAgainStartsEmptyWhateverItsOldTimestamps() {
    run(0, "CREATE TABLE shop.altered (k int PRIMARY KEY, v int)");
    run(0, "INSERT INTO shop.altered (k, v) VALUES (1, 1) USING TIMESTAMP 9000000000000000");
    run(1, "ALTER TABLE shop.altered DROP v");
    run(2, "ALTER TABLE shop.altered ADD v int");

    assertThat(firstCells(0, "SELECT v FROM shop.altered")).containsExactly("null");
  }

  @Test
  void leftOutFeaturesAreRefusedByName() {
    Map.of(
            "CREATE TABLE shop.t (k int PRIMARY KEY, v int) WITH COMPACT STORAGE",
                "COMPACT STORAGE",
            "CREATE TABLE shop.t (k int PRIMARY KEY) WITH cdc = true", "Change data capture",
            "CREATE TABLE shop.t (k int PRIMARY KEY, v text MASKED WITH DEFAULT)", "masking")
        .forEach(
            (cql, feature) -> assertThatThrownBy(() -> run(0, cql)).hasMessageContaining(feature));
  }

  private static Result run(int node, String cql) {
    return Cql.run(cluster.node(node), Consistency.QUORUM, cql);
  }

  private static List<String> firstCells(int node, String cql) {
    return cells(run(node, cql));
  }

  /** The first cell of each row, in hexadecimal. */
  private static List<String> cells(Result rows) {
    return ((Rows) rows)
        .toList().stream()
            .map(row -> row[0] == null ? "null" : HexFormat.of().formatHex(row[0]))
            .toList();
  }
}
