package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.Security;
import io.colonnade.servers.Cassandra;
import io.colonnade.servers.ProcessCluster;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One script of role statements, with the outcomes that Cassandra and the node both give. */
class RoleStatementsTest {
  private static final Pattern LINE = Pattern.compile("(\\w+): (.*) => (.*)");

  @Test
  void holdsOnTheNode() throws IOException {
    Security security = Security.none().withPasswords(Cassandra.SUPERUSER, Cassandra.SUPERUSER);
    try (LocalCluster node = LocalCluster.builder().nodes(1).security(security).start()) {
      runScript(node.contactPoint());
    }
  }

  @Test
  @Tag("long")
  void holdsOnCassandra() throws IOException {
    Cassandra uncached =
        Cassandra.builder()
            .tunedForTests()
            .passwordAuthentication()
            .yaml("permissions_validity", "0ms")
            .yaml("roles_validity", "0ms")
            .jvmOptions("-Dcassandra.role_password_update_min_interval_in_ms=0");
    try (ProcessCluster cassandra = uncached.start()) {
      runScript(cassandra.contactPoint());
    }
  }

  private static void runScript(String contactPoint) throws IOException {
    Map<String, CqlSession> sessions = new HashMap<>();
    SoftAssertions softly = new SoftAssertions();
    try {
      for (String line : ScriptFile.read("roles.cql")) {
        Matcher parts = LINE.matcher(line);
        assertThat(parts.matches()).as(line).isTrue();
        CqlSession session =
            sessions.computeIfAbsent(
                parts.group(1),
                role -> Client.sessionTo(contactPoint).withAuthCredentials(role, role).build());
        softly.assertThat(outcome(session, parts.group(2))).as(line).isEqualTo(parts.group(3));
      }
    } finally {
      sessions.values().forEach(CqlSession::close);
    }
    softly.assertAll();
  }

  private static String outcome(CqlSession session, String cql) {
    try {
      String rows =
          session.execute(cql).all().stream()
              .map(row -> Outcome.format(row, " "))
              .collect(joining("; "));
      return rows.isEmpty() ? "ok" : rows;
    } catch (QueryValidationException refusal) {
      return refusal.getClass().getSimpleName().replaceAll("Exception|Error", "");
    }
  }
}
