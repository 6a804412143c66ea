package io.colonnade.it.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.ProcessCluster;
import io.colonnade.servers.ServerProcess;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Real node processes, started by the {@code node} command and ended by signals. */
class NodeProcessTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int WRITERS = 16;
  private static final int MAX_WRITES = 1_000_000;
  private static final int MORE_THAN_SOCKETS_HOLD = 12 << 20;
  private static final byte[] STARTUP = frame(1, "\0\1\0\13CQL_VERSION\0\0053.0.0");
  private static final byte[] SELECT_BIG = frame(7, "\0\0\0\26SELECT * FROM load.big\0\1\0");

  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  private final AtomicInteger nextKey = new AtomicInteger();

  @Test
  void everyAcknowledgedWriteSurvivesKillingAllThreeNodesUnderLoad() {
    try (ProcessCluster cluster = ColonnadeNodes.builder().nodes(3).start()) {
      writeUntilStopped(
          cluster, () -> cluster.nodes().parallelStream().forEach(ServerProcess::kill));

      // Two nodes are a quorum, and so must between them hold all that a quorum acknowledged.
      List<ServerProcess> quorum = cluster.nodes().subList(1, 3);
      quorum.forEach(ServerProcess::launch);
      quorum.forEach(ServerProcess::awaitReady);

      assertEveryAcknowledgedWriteIsAt(quorum.get(0));
    }
  }

  @Test
  void sigtermEndsANodeQuietlyAndItStartsAgainWithItsData() {
    try (ProcessCluster cluster = ColonnadeNodes.builder().start()) {
      ServerProcess node = cluster.node(0);
      assertThat(
              Run.on(node.contactPoint(), "export", "SELECT data_center, rack FROM system.local")
                  .succeeds()
                  .out())
          .contains("datacenter1", "rack1");

      writeUntilStopped(cluster, () -> assertThat(node.stop()).isEqualTo(128 + 15));

      assertThat(node.log()).doesNotContain("WARN", "ERROR", "Exception");
      node.start();
      assertEveryAcknowledgedWriteIsAt(node);
    }
  }

  @Test
  void sigtermLetsAnAnswerThatIsUnderWayFinish() throws IOException {
    try (ProcessCluster cluster = ColonnadeNodes.builder().start();
        Socket client = new Socket()) {
      ServerProcess node = cluster.node(0);
      try (Session session = Session.connect(node.contactPoint())) {
        session
            .with(RequestTimeout.of(PATIENCE))
            .keyspace("load")
            .createIfAbsent(Replication.factor(1))
            .family("big", Integer.class, Integer.class, byte[].class)
            .createIfAbsent()
            .put(0, 0, new byte[MORE_THAN_SOCKETS_HOLD]);
      }
      client.setReceiveBufferSize(64 * 1024);
      client.connect(node.address());
      DataInputStream in = new DataInputStream(client.getInputStream());
      client.getOutputStream().write(STARTUP);
      in.skipNBytes(bodyLength(in));
      client.getOutputStream().write(SELECT_BIG);
      int length = bodyLength(in);

      CompletableFuture<Integer> exit =
          CompletableFuture.supplyAsync(node::stop, task -> new Thread(task).start());
      await().atMost(PATIENCE).until(() -> refuses(node.address()));

      assertThat(length).isGreaterThan(MORE_THAN_SOCKETS_HOLD);
      assertThat(in.readAllBytes().length).isEqualTo(length);
      assertThat(exit.join()).isEqualTo(128 + 15);
    }
  }

  /** A request of protocol v4, from text whose characters are its bytes. */
  private static byte[] frame(int opcode, String body) {
    return ByteBuffer.allocate(9 + body.length())
        .put(new byte[] {4, 0, 0, 0, (byte) opcode})
        .putInt(body.length())
        .put(body.getBytes(ISO_8859_1))
        .array();
  }

  private static int bodyLength(DataInputStream in) throws IOException {
    in.skipNBytes(5);
    return in.readInt();
  }

  private static boolean refuses(InetSocketAddress address) {
    try (Socket probe = new Socket()) {
      probe.connect(address);
      return false;
    } catch (IOException refused) {
      return true;
    }
  }

  private void writeUntilStopped(ProcessCluster cluster, Runnable stop) {
    try (Session session = Session.connect(cluster.contactPoint())) {
      DynamicFamily<Integer, Integer, String> family =
          session
              .with(ConsistencyLevel.QUORUM, RequestTimeout.of(PATIENCE))
              .keyspace("load")
              .createIfAbsent(Replication.factor(cluster.nodes().size()))
              .family("writes", Integer.class, Integer.class, String.class)
              .createIfAbsent()
              .with(RequestTimeout.of(Duration.ofSeconds(15)));
      List<CompletableFuture<Void>> writers =
          Stream.generate(
                  () ->
                      CompletableFuture.runAsync(
                          () -> writeUntilRefused(family), task -> new Thread(task).start()))
              .limit(WRITERS)
              .toList();
      await().atMost(PATIENCE).until(() -> acknowledged.size() >= 2000);
      assertThat(writers).as("the load is still on").anyMatch(writer -> !writer.isDone());
      stop.run();
      writers.forEach(CompletableFuture::join);
    }
  }

  private void writeUntilRefused(DynamicFamily<Integer, Integer, String> family) {
    for (int key = nextKey.getAndIncrement(); key < MAX_WRITES; key = nextKey.getAndIncrement()) {
      try {
        family.put(key, 0, "value " + key);
      } catch (ColonnadeException stopped) {
        return;
      }
      acknowledged.add(key);
    }
  }

  private void assertEveryAcknowledgedWriteIsAt(ServerProcess node) {
    try (Session session = Session.connect(node.contactPoint())) {
      Session quorum = session.with(ConsistencyLevel.QUORUM, RequestTimeout.of(PATIENCE));
      // The nodes may not have heard from each other yet.
      Map<Integer, String> stored =
          await()
              .atMost(PATIENCE)
              .ignoreExceptionsInstanceOf(ColonnadeException.class)
              .until(
                  () ->
                      quorum.execute("SELECT key, value FROM load.writes").stream()
                          .collect(Collectors.toMap(row -> row.getInt(0), row -> row.getString(1))),
                  read -> true);

      assertThat(acknowledged.stream().filter(key -> !("value " + key).equals(stored.get(key))))
          .as("lost writes, of %s", acknowledged.size())
          .isEmpty();
    }
  }
}
