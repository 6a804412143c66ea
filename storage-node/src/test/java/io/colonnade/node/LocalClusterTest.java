package io.colonnade.node;

import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Rows;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LocalClusterTest {
  private static LocalCluster cluster;

  @BeforeAll
  static void start() {
    cluster = LocalCluster.builder().nodes(3).hints(false).antiEntropy(false).start();
    run(
        2,
        ONE,
        "CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
    run(1, ONE, "CREATE TABLE shop.item (code text PRIMARY KEY, price int)");
  }

  @AfterEach
  void restore() {
    cluster.nodes().forEach(ClusterNode::start);
    cluster.heal();
  }

  @AfterAll
  static void close() {
    cluster.close();
  }

  @Test
  void aStoppedNodeIsUnavailableAtOnceAndReturnsWithItsDataAndAddress() {
    String address = cluster.node(2).contactPoint();
    run(0, ALL, "INSERT INTO shop.item (code, price) VALUES ('kept', 1)");

    cluster.node(2).stop();
    assertUnavailable(0, ALL);
    run(1, QUORUM, "UPDATE shop.item SET price = 2 WHERE code = 'kept'");
    cluster.node(2).start();

    assertThat(cluster.node(2).contactPoint()).isEqualTo(address);
    String select = "SELECT price FROM shop.item WHERE code = 'kept'";
    assertThat(cluster.node(2).stored(select)).containsExactly(Map.of("price", "1"));
    assertThat(count(0, ALL, select)).isOne();
    assertThat(cluster.node(2).stored(select)).containsExactly(Map.of("price", "2"));
  }

  @Test
  void theSchemaCanChangeWhileAnyOneNodeIsStopped() {
    for (int i = 0; i < 3; i++) {
      cluster.node(i).stop();
      run((i + 1) % 3, ONE, "CREATE TABLE shop.t" + i + " (k int PRIMARY KEY)");
      cluster.node(i).start();

      assertThat(cluster.node(i).stored("SELECT * FROM shop.t" + i)).isEmpty();
    }
  }

  @Test
  void aCutLinkPartsOnlyItsTwoEnds() {
    cluster.cut(0, 1);
    assertUnavailable(0, ALL);
    assertUnavailable(1, ALL);
    assertThat(count(2, ALL, "SELECT * FROM shop.item WHERE code = 'none'")).isZero();

    cluster.isolate(0);
    assertUnavailable(0, QUORUM);

    cluster.heal();
    assertThat(count(0, ALL, "SELECT * FROM shop.item WHERE code = 'none'")).isZero();
  }

  @Test
  void advancingTheClockExpiresRows() {
    String select = "SELECT * FROM shop.item WHERE code = 'sale'";
    run(0, ALL, "INSERT INTO shop.item (code, price) VALUES ('sale', 1) USING TTL 86400");

    cluster.advanceClock(Duration.ofHours(23));
    assertThat(count(1, ALL, select)).isOne();
    cluster.advanceClock(Duration.ofHours(2));
    assertThat(count(1, ALL, select)).isZero();
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> cluster.node(3)).hasMessageContaining("the nodes are 0 to 2");
    assertThatThrownBy(() -> LocalCluster.start(0)).hasMessageContaining("from 1 to 64 nodes");
    assertThatThrownBy(() -> cluster.node(0).stored("DROP KEYSPACE shop"))
        .hasMessageContaining("Expected a SELECT");
    assertThatThrownBy(() -> cluster.node(1).remove()).hasMessageContaining("it is up");
  }

  private static void assertUnavailable(int via, Consistency level) {
    assertThatThrownBy(() -> run(via, level, "SELECT * FROM shop.item WHERE code = 'any'"))
        .isInstanceOfSatisfying(
            CqlException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNAVAILABLE));
  }

  private static int count(int via, Consistency level, String select) {
    return ((Rows) Cql.run(cluster.node(via), level, select)).rowCount();
  }

  private static void run(int via, Consistency level, String cql) {
    Cql.run(cluster.node(via), level, cql);
  }
}
