package io.colonnade.it.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.it.harness.SharedServers;
import io.colonnade.node.LocalCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The stock Python and Node.js drivers, which must print the same for both servers. They need
 * Debian's python3-cassandra, and {@code npm ci} in {@code src/test/clients}.
 */
@Tag("stock-clients")
class OtherLanguagesTest {
  private static final String PYTHON = System.getProperty("colonnade.python", "/usr/bin/python3");
  private static final String KEYSPACE = "stock_clients";
  private static final String EXPECTED =
      """
      protocol %d
      nodes %d
      replicas %<d
      key k c
      columns c k note tags
      pages 10 10 5
      last 24 intact a b
      claim applied
      claim held by ann
      error invalid
      """;

  private static final String EXPECTED_BY_CQLSH =
      """
      versions 5.0.9 3.4.7
      described keyspace
      described table
      described CREATE TABLE stock_clients.line
      described cluster partitioner snitch range_ownership
      traced SELECT c FROM line LIMIT 1 True
      roles role can_login is_superuser member_of salted_hash
      """;

  @TempDir Path folder;

  @Test
  void bothWorkOnThreeNodes() throws Exception {
    try (LocalCluster cluster = LocalCluster.builder().nodes(3).ownAddresses().start()) {
      runBoth(cluster.contactPoint(), 3);
    }
  }

  @Test
  void bothWorkOnCassandra() throws Exception {
    runBoth(SharedServers.cassandra(), 1);
  }

  private void runBoth(String contactPoint, int nodes) throws Exception {
    try (Session connected = Session.connect(contactPoint)) {
      Session session = connected.with(RequestTimeout.of(ApacheDriver.PATIENCE));
      session.keyspace(KEYSPACE).createIfAbsent(Replication.factor(nodes));
      try {
        session.execute(
            "CREATE TABLE %s.line (k text, c int, note text, tags set<text>, PRIMARY KEY (k, c))"
                .formatted(KEYSPACE));

        assertThat(run(PYTHON, "client.py", contactPoint))
            .isEqualTo(EXPECTED.formatted(5, nodes) + EXPECTED_BY_CQLSH);
        assertThat(run("node", "client.js", contactPoint)).isEqualTo(EXPECTED.formatted(4, nodes));
      } finally {
        session.keyspace(KEYSPACE).drop();
      }
    }
  }

  private String run(String interpreter, String script, String contactPoint)
      throws IOException, InterruptedException {
    String[] address = contactPoint.split(":", 2);
    Path output = folder.resolve(script + ".out");
    Process client =
        new ProcessBuilder(
                interpreter, "src/test/clients/" + script, address[0], address[1], KEYSPACE)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(client.waitFor(2, TimeUnit.MINUTES)).as("%s ends", script).isTrue();
      return Files.readString(output);
    } finally {
      client.destroyForcibly();
    }
  }
}
