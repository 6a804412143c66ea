package io.colonnade.it.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.node.ClusterNode;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.Security;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The views and procedures for operators, on three nodes that mend nothing by themselves. */
class ProceduresTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static LocalCluster cluster;
  private static Session admin;

  @BeforeAll
  static void start() {
    Security security = Security.none().withPasswords("admin", "admin");
    cluster =
        LocalCluster.builder().nodes(3).hints(false).antiEntropy(false).security(security).start();
    admin = connect("admin");
    admin.execute(
        "CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
    admin.execute(
        "CREATE TABLE shop.stock (item text, bins frozen<list<int>>, n int, PRIMARY KEY ((item, bins)))");
  }

  @AfterAll
  static void stop() {
    admin.close();
    cluster.close();
  }

  @Test
  void viewsShowEveryNodeAndTheWholeRing() {
    List<Row> nodes =
        admin
            .execute(
                "SELECT host_id, owns FROM system_views.nodes WHERE state = 'NORMAL' ALLOW FILTERING")
            .all();
    Row ring =
        admin
            .execute(
                "SELECT sum(share), min(first_token), max(last_token) FROM system_views.ring WHERE keyspace_name = 'shop'")
            .first()
            .orElseThrow();

    assertThat(nodes)
        .extracting(row -> row.getUuid(0))
        .containsExactlyInAnyOrderElementsOf(
            cluster.nodes().stream().map(ClusterNode::hostId).toList());
    assertThat(nodes.stream().mapToDouble(row -> row.getDouble(1)).sum())
        .isCloseTo(1, within(1e-9));
    assertThat(ring.getDouble(0)).isCloseTo(1, within(1e-9));
    assertThat(List.of(ring.getLong(1), ring.getLong(2)))
        .containsExactly(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Test
  void locateShowsAStaleReplicaUntilRepairMendsIt() {
    ClusterNode stale = cluster.node(2);
    stale.stop();
    admin
        .with(ConsistencyLevel.TWO)
        .execute(
            "INSERT INTO shop.stock (item, bins, n) VALUES ('it''s', [1, 2], 5) USING TIMESTAMP 77");
    assertThat(locate())
        .extracting(row -> row.getString("error"))
        .containsExactlyInAnyOrder(null, null, "down");
    stale.start();

    assertThat(locate())
        .filteredOn(row -> row.getInt("live_rows") == 0)
        .extracting(row -> row.getString("address"))
        .containsExactly(stale.contactPoint());

    Row job = admin.execute("CALL system.repair(?, ?)", "shop", null).first().orElseThrow();
    await().atMost(PATIENCE).until(() -> state(job), "DONE"::equals);
    List<Row> mended = locate();
    assertThat(mended)
        .extracting(row -> row.getLong("newest_write"))
        .containsExactly(77L, 77L, 77L);
    assertThat(mended)
        .extracting(row -> row.getString("digest"))
        .containsOnly(mended.get(0).getString("digest"));
  }

  @Test
  void wrongCallsSayWhatIsWrong() {
    Map.of(
            "CALL system.missing()",
            "system.repair(keyspace?, table?)",
            "CALL system.snapshot()",
            "do not fit system.snapshot(name)",
            "CALL system.repair(null, 'stock')",
            "do not fit",
            "CALL system.repair('missing')",
            "Keyspace missing does not exist",
            "CALL system.locate('shop', 'stock', 'RX')",
            "is [item, bins]",
            "CALL system.remove('first')",
            "first",
            "CALL system.remove(" + cluster.node(0).hostId() + ")",
            "it is up")
        .forEach(
            (call, message) ->
                assertThatThrownBy(() -> admin.execute(call)).hasMessageContaining(message));
  }

  @Test
  void onlySuperusersMayCall() {
    admin.execute("CREATE ROLE ann WITH LOGIN = true AND PASSWORD = 'ann'");
    admin.execute("GRANT ALL ON ALL KEYSPACES TO ann");
    admin.execute("GRANT ALL ON ALL ROLES TO ann");

    try (Session ann = connect("ann")) {
      for (String cql :
          List.of(
              "CALL system.repair()",
              "GRANT admin TO ann",
              "ALTER ROLE admin WITH PASSWORD = 'mine'")) {
        assertThatThrownBy(() -> ann.execute(cql)).hasMessageContaining("not a superuser");
      }
    }
  }

  private static Session connect(String role) {
    return Session.builder()
        .contactPoints(cluster.contactPoint())
        .credentials(role, role)
        .defaults(RequestTimeout.of(PATIENCE))
        .build();
  }

  private static List<Row> locate() {
    return admin.execute("CALL system.locate('shop', 'stock', ?, ?)", "it's", "[1, 2]").all();
  }

  private static String state(Row job) {
    return admin
        .execute(
            "SELECT state FROM system_views.jobs WHERE host_id = ? AND id = ?",
            job.getUuid("host_id"),
            job.getLong("id"))
        .first()
        .orElseThrow()
        .getString(0);
  }
}
