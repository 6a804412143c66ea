package io.colonnade.node.internal.transport;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.fail;

import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.env.SystemClock;
import io.colonnade.node.internal.env.SystemEnvironment;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.RowsBuilder;
import io.colonnade.protocol.types.NativeType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The real server over statements that do as their text says: {@code hold} waits for the test,
 * {@code rows N} answers N bytes, and {@code stall N} answers them and then blocks the loop.
 */
final class ScriptedServer implements AutoCloseable {
  static final Limits SMALL = new Limits(1 << 20, 8 << 20, 8, 4, Duration.ofMinutes(5));

  private static final Columns BLOB =
      new Columns(List.of(new ColumnSpec("k", "t", "v", NativeType.BLOB)));

  final SystemEnvironment env = new SystemEnvironment("test", new SystemClock(), 1);
  final OneNodeCluster cluster = new OneNodeCluster();
  final BlockingQueue<Reply> held = new LinkedBlockingQueue<>();
  final AtomicInteger started = new AtomicInteger();
  final Semaphore unstalled = new Semaphore(0);
  final CqlServer server;
  private final List<RawClient> clients = new ArrayList<>();

  ScriptedServer(NodeSecurity security, Limits limits) {
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = new CqlServer(env, anyPort, security, limits);
    server.serve(cluster, this::process, (request, client, reply) -> fail("Nothing is traced"));
  }

  static Result rows(int bytes) {
    return new RowsBuilder(BLOB).add(new byte[bytes]).build(null);
  }

  static void until(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .until(condition);
  }

  RawClient connect(ProtocolVersion version) throws IOException {
    clients.add(new RawClient(server.address(), version));
    return clients.get(clients.size() - 1);
  }

  RawClient started(ProtocolVersion version) throws IOException {
    RawClient client = connect(version);
    client.start(false);
    return client;
  }

  /** Answers the statement that has been held longest, once there is one. */
  void answer(Result result) throws InterruptedException {
    Reply reply = held.take();
    env.loops().get(0).execute(() -> reply.onSuccess(result));
  }

  private void process(Request request, ClientState client, Reply reply) {
    started.incrementAndGet();
    String[] words = ((Request.Query) request).cql().split(" ", 3);
    switch (words[0]) {
      case "hold" -> held.add(reply);
      case "rows" -> reply.onSuccess(rows(Integer.parseInt(words[1])));
      case "stall" -> {
        reply.onSuccess(rows(Integer.parseInt(words[1])));
        unstalled.acquireUninterruptibly();
      }
      case "role" -> reply.onSuccess(new Result.SetKeyspace(String.valueOf(client.role())));
      case "warn" -> {
        reply.warn(words[1]);
        reply.onSuccess(Result.Done.INSTANCE);
        reply.onSuccess(Result.Done.INSTANCE);
      }
      default -> throw new IllegalStateException(words[0]);
    }
  }

  /** Also checks that no connection and no reserved byte outlives its client. */
  @Override
  public void close() throws IOException {
    try (env) {
      for (RawClient client : clients) {
        client.close();
      }
      until(
          () -> {
            while (!held.isEmpty()) {
              answer(Result.Done.INSTANCE);
            }
            return server.connectionCount() == 0 && server.memoryUsed() == 0;
          });
    }
  }
}
