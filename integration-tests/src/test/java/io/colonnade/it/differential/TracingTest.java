package io.colonnade.it.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.QueryTrace;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.cql.TraceEvent;
import com.datastax.oss.driver.api.core.metadata.Node;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.Security;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The Apache driver reads the node's traces as it reads Cassandra's. */
class TracingTest {
  private static LocalCluster cluster;
  private static CqlSession admin;

  @BeforeAll
  static void start() {
    cluster =
        LocalCluster.builder()
            .nodes(2)
            .security(Security.none().withPasswords("admin", "admin"))
            .start();
    admin = Client.sessionTo(cluster.contactPoint()).withAuthCredentials("admin", "admin").build();
  }

  @AfterAll
  static void stop() {
    admin.close();
    cluster.close();
  }

  @Test
  void traceCanBeReadThroughEveryNode() {
    ResultSet result = admin.execute(traced("SELECT key FROM system.local"));

    QueryTrace trace = result.getExecutionInfo().getQueryTrace();
    assertThat(trace.getParameters())
        .containsEntry("query", "SELECT key FROM system.local")
        .containsEntry("consistency_level", "QUORUM");
    assertThat(trace.getEvents())
        .extracting(TraceEvent::getActivity)
        .last()
        .asString()
        .startsWith("Answered with 1 row");
    assertThat(admin.getMetadata().getNodes()).hasSize(2);
    for (Node node : admin.getMetadata().getNodes().values()) {
      assertThat(admin.execute(lookUp(trace.getTracingId()).setNode(node)).all()).hasSize(1);
    }
  }

  @Test
  void tracesKeepPasswordsAndOtherRolesStatementsPrivate() {
    QueryTrace creation =
        admin
            .execute(traced("CREATE ROLE ann WITH LOGIN = true AND PASSWORD = 'sesame'"))
            .getExecutionInfo()
            .getQueryTrace();
    assertThat(creation.getParameters().get("query"))
        .startsWith("CREATE ROLE ann")
        .doesNotContain("sesame");

    try (CqlSession ann =
        Client.sessionTo(cluster.contactPoint()).withAuthCredentials("ann", "sesame").build()) {
      UUID own = ann.execute(traced("LIST ROLES")).getExecutionInfo().getTracingId();

      assertThat(ann.execute("SELECT session_id FROM system_traces.sessions").all())
          .extracting(row -> row.getUuid(0))
          .containsExactly(own);
      assertThat(admin.execute(lookUp(own)).all()).hasSize(1);
    }
  }

  private static Statement<?> traced(String cql) {
    return SimpleStatement.newInstance(cql).setTracing(true);
  }

  private static Statement<?> lookUp(UUID id) {
    return SimpleStatement.newInstance(
        "SELECT * FROM system_traces.sessions WHERE session_id = ?", id);
  }
}
