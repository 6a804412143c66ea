package io.colonnade.node;

import static io.colonnade.protocol.Consistency.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.protocol.message.Rows;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeTest {
  private static final String CREATE_KEYSPACE =
      "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

  private final Set<Thread> threadsBefore = nodeThreads();

  @TempDir Path folder;

  @AfterEach
  void noThreadIsLeft() {
    assertThat(nodeThreads()).isSubsetOf(threadsBefore);
  }

  @Test
  void aLocalClusterLeavesNoFileBehind() {
    Path data;
    try (LocalCluster cluster = LocalCluster.start(2)) {
      data = cluster.folder();
      assertThat(data).isNotEmptyDirectory();
    }

    assertThat(data).doesNotExist();
  }

  @Test
  void aLocalClusterStartsAgainFromTheFolderThatItWasGiven() {
    LocalCluster.Builder builder = LocalCluster.builder().nodes(3).data(folder);
    try (LocalCluster cluster = builder.start()) {
      Cql.run(cluster.node(0), ONE, CREATE_KEYSPACE);
    }

    try (LocalCluster cluster = builder.start()) {
      Cql.run(cluster.node(2), ONE, "CREATE TABLE k.t (k int PRIMARY KEY)");

      assertThat(cluster.node(0).stored("SELECT * FROM k.t")).isEmpty();
    }
  }

  @Test
  void aNodeKeepsItsIdentityAndDataOnOtherPorts() {
    UUID hostId;
    try (Node node = Node.start(settings("a").build())) {
      hostId = node.hostId();
      Cql.run(node, ONE, CREATE_KEYSPACE);
      Cql.run(node, ONE, "CREATE TABLE k.t (k int PRIMARY KEY)");
      Cql.run(node, ONE, "INSERT INTO k.t (k) VALUES (1)");
    }

    try (Node node = Node.start(settings("a").eventLoops(3).build())) {
      assertThat(node.hostId()).isEqualTo(hostId);
      assertThat(((Rows) Cql.run(node, ONE, "SELECT * FROM k.t")).rowCount()).isOne();
    }
  }

  @Test
  void aNodeThatCannotStartSaysWhy() {
    try (Node running = Node.start(settings("a").build())) {
      assertThatThrownBy(() -> Node.start(settings("a").build()))
          .hasMessageContaining("Another node is using the folder");
      assertThatThrownBy(() -> Node.start(settings("b").port(running.address().getPort()).build()))
          .hasMessageContaining("Cannot listen for clients on " + running.contactPoint());
      NodeSettings.Builder wrongPort = settings("b").seeds(List.of(running.contactPoint()));
      assertThatThrownBy(() -> Node.start(wrongPort.seedTimeout(Duration.ZERO).build()))
          .hasMessageContaining("A seed is the peer port");
    }
  }

  @Test
  void aStrangerOnThePeerPortIsHungUpOn() throws IOException {
    try (Node node = Node.start(settings("a").build());
        Socket socket = new Socket(node.peerAddress().getAddress(), node.peerAddress().getPort())) {
      socket.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.UTF_8));

      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void badSettingsAreRefused() {
    assertThatThrownBy(() -> NodeSettings.builder().build()).hasMessageContaining("data folder");
    assertThatThrownBy(() -> settings("a").port(70_000)).hasMessageContaining("0 to 65535");
    assertThatThrownBy(() -> settings("a").seeds(List.of("host:port")))
        .hasMessageContaining("HOST:PEER_PORT");
    assertThatThrownBy(() -> settings("a").port(7000).peerPort(7000).build())
        .hasMessageContaining("must differ");
  }

  private NodeSettings.Builder settings(String name) {
    return NodeSettings.builder().data(folder.resolve(name)).port(0).peerPort(0);
  }

  private static Set<Thread> nodeThreads() {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(thread -> !thread.getName().startsWith("colonnade-"));
    return threads;
  }
}
