package io.colonnade.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.colonnade.cli.Main;
import io.colonnade.it.harness.SharedServers;
import io.colonnade.node.ClusterNode;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.Security;
import io.colonnade.servers.FreePorts;
import io.colonnade.servers.Identity;
import io.colonnade.servers.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminTest {
  private static final String SHOP =
      """
      CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': %s};
      CREATE TABLE shop.item (code text PRIMARY KEY, name text);
      """;
  private static final String RADIO = "INSERT INTO shop.item (code, name) VALUES ('RX', 'Radio');";

  @TempDir Path folder;

  @Test
  void locateShowsAStaleReplicaAndRepairMendsIt() throws IOException {
    try (LocalCluster cluster =
        LocalCluster.builder().nodes(3).hints(false).antiEntropy(false).start()) {
      String host = cluster.contactPoint();
      cql(host, SHOP.formatted(3));
      cluster.node(2).stop();
      cql(host, RADIO);

      assertThat(json(host, "status").get("nodes").findValuesAsText("alive"))
          .containsExactlyInAnyOrder("true", "true", "false");
      cluster.node(2).start();
      assertThat(json(host, "locate", "shop.item", "RX").findValuesAsText("live_rows"))
          .containsExactlyInAnyOrder("1", "1", "0");

      assertThat(json(host, "repair", "shop").findValuesAsText("state")).containsExactly("DONE");
      assertThat(json(host, "locate", "shop.item", "RX").findValuesAsText("live_rows"))
          .containsExactly("1", "1", "1");
      assertThat(json(host, "ring", "shop").findValues("replicas"))
          .isNotEmpty()
          .allSatisfy(replicas -> assertThat(replicas).hasSize(3));
    }
  }

  @Test
  void nodesLeaveByAddressOrHostId() throws IOException {
    try (LocalCluster cluster = LocalCluster.start(4)) {
      String host = cluster.contactPoint();
      cql(host, SHOP.formatted(2) + "CONSISTENCY ALL;" + RADIO);
      ClusterNode dead = cluster.node(3);
      String deadId = dead.hostId().toString();

      assertThat(Run.on(host, "remove", "nobody").exitsWith(1).err()).contains("nobody", host);
      Run.on(host, "remove", deadId).exitsWith(1);
      dead.stop();
      assertThat(json(host, "remove", deadId).get("nodes")).hasSize(3);
      assertThat(json(host, "decommission", host).findValuesAsText("address"))
          .containsExactlyInAnyOrder(
              cluster.node(1).contactPoint(), cluster.node(2).contactPoint());

      assertThat(
              json(cluster.node(1).contactPoint(), "locate", "shop.item", "RX")
                  .findValuesAsText("live_rows"))
          .containsExactly("1", "1");
    }
  }

  @Test
  void aSnapshotIsRestoredIntoAnotherCluster() throws IOException {
    try (LocalCluster source = LocalCluster.builder().data(folder).start();
        LocalCluster target = LocalCluster.start(2)) {
      cql(source.contactPoint(), SHOP.formatted(1) + RADIO);

      json(source.contactPoint(), "snapshot", "monday");
      Run.on(target.contactPoint(), "restore", folder.resolve("missing")).exitsWith(1);
      String chosen = target.node(1).contactPoint();
      JsonNode job =
          json(
              target.contactPoint(),
              "restore",
              folder.resolve("node0/snapshots/monday"),
              "--on",
              chosen);

      assertThat(job.findValuesAsText("address")).containsExactly(chosen);

      assertThat(Run.on(target.contactPoint(), "export", "shop.item").succeeds().out())
          .isEqualTo("code,name\nRX,Radio\n");
    }
  }

  @Test
  void commandsSitBehindTlsALoginAndGrants() throws IOException {
    Identity identity = Identity.forLoopback(folder, "node");
    Security security =
        Security.none()
            .withPasswords("admin", "open sesame")
            .withClientTls(identity.certificate(), identity.privateKey());
    Path password = Files.writeString(folder.resolve("password"), "\uFEFFopen sesame\r\n");
    Path wrong = Files.writeString(folder.resolve("wrong"), "guess");
    List<Object> tls = List.of("--trust", identity.certificate());
    try (LocalCluster cluster = LocalCluster.builder().security(security).start()) {
      String host = cluster.contactPoint();
      String createClerk = "CREATE ROLE clerk WITH LOGIN = true AND PASSWORD = 'guess'";

      run(host, tls, "status").exitsWith(3);
      run(host, tls, "status", "-u", "admin", "--password-file", wrong).exitsWith(3);
      run(host, tls, "shell", "-e", createClerk, "-u", "admin", "--password-file", password)
          .succeeds();
      run(host, tls, "status", "-u", "clerk", "--password-file", wrong).succeeds();
      run("colonnade://clerk@" + host, tls, "status", "--password-file", wrong).succeeds();
      assertThat(run("colonnade://clerk@" + host, tls, "status").exitsWith(2).err())
          .contains("no password for clerk");
      run(host, tls, "snapshot", "x", "-u", "clerk", "--password-file", wrong).exitsWith(3);
      run(host, tls, "snapshot", "x", "-u", "admin", "--password-file", password).succeeds();
    }
  }

  @Test
  void aClientCertificateAndPasswordsComeFromTheEnvironment() throws IOException {
    Identity node = Identity.forLoopback(folder, "node");
    Identity client = Identity.forLoopback(folder, "client");
    Security security =
        Security.none()
            .withPasswords("admin", "open sesame")
            .withClientTls(node.certificate(), node.privateKey())
            .withClientCertificates(client.certificate());
    try (LocalCluster cluster = LocalCluster.builder().security(security).start()) {
      List<String> status =
          List.of(
              "status",
              "--host=" + cluster.contactPoint(),
              "--user=admin",
              "--trust=" + node.certificate(),
              "--key-store=" + client.keyStore());
      ProcessBuilder command =
          new ProcessBuilder(
              Jvm.tethered(Jvm.SHORT_LIVED, Jvm.classPath(), Main.class.getName(), status));
      command.environment().put("COLONNADE_PASSWORD", "open sesame");
      command.environment().put("COLONNADE_KEY_STORE_PASSWORD", Identity.PASSWORD);

      Process process = command.redirectErrorStream(true).start();

      assertThat(process.inputReader().lines()).anyMatch(line -> line.contains("datacenter1"));
      assertThat(process.onExit().join().exitValue()).isZero();
    }
  }

  @Test
  void anImportThatTheClusterKeepsRefusingStopsAndAccountsForEachRow() throws IOException {
    List<String> lines =
        Stream.concat(Stream.of("code"), IntStream.range(0, 1000).mapToObj(i -> "c" + i)).toList();
    Path file = Files.write(folder.resolve("items.csv"), lines);
    try (LocalCluster cluster = LocalCluster.start(1)) {
      cql(cluster.contactPoint(), SHOP.formatted(1));

      Run run = Run.on(cluster.contactPoint(), "import", "shop.item", file, "--consistency=TWO");

      List<String> rejected = Files.readAllLines(folder.resolve("items.rejected.csv"));
      assertThat(rejected).hasSizeBetween(2, 500).isEqualTo(lines.subList(0, rejected.size()));
      assertThat(run.exitsWith(1).err())
          .contains("Imported 0 rows", "after the one on line " + rejected.size() + " was sent");
    }
  }

  @Test
  void saysWhenNobodyListens() {
    String unused = "127.0.0.1:" + FreePorts.next();

    assertThat(Run.on(unused, "status").exitsWith(3).err()).contains(unused);
  }

  @Test
  void saysThatCassandraHasItsOwnTool() {
    assertThat(Run.on(SharedServers.cassandra(), "status").exitsWith(1).err()).contains("nodetool");
  }

  private static Run run(String host, List<Object> options, Object... command) {
    return Run.on(host, Stream.concat(Stream.of(command), options.stream()).toArray());
  }

  private static JsonNode json(String host, Object... command) throws IOException {
    return new ObjectMapper().readTree(run(host, List.of("--json"), command).succeeds().out());
  }

  private static void cql(String host, String script) {
    Run.on(host, "shell", "-e", script).succeeds();
  }
}
