package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.auth.Authenticator;
import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.env.Listeners;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.SystemEnvironment;
import io.colonnade.protocol.message.Event;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the native protocol on one address. Thread-safe. It ends with its environment. */
public final class CqlServer {
  private static final Logger log = LoggerFactory.getLogger(CqlServer.class);

  /** Longer than any statement may take, so that only a client that reads nothing is cut off. */
  private static final Duration DRAIN_TIME = Duration.ofSeconds(15);

  private static final WriteBufferWaterMark UNSENT = new WriteBufferWaterMark(512 << 10, 1 << 20);
  private static final int SWEEPS_PER_STALL = 6;

  private final SystemEnvironment env;
  private final NodeSecurity security;
  private final Limits limits;
  private final ClientMemory memory;
  private final RequestStats stats = new RequestStats();
  private final Map<Channel, ClientConnection> connections = new ConcurrentHashMap<>();
  private final Channel listener;
  private final InetSocketAddress address;
  private volatile @Nullable ServerContext context;
  private volatile boolean draining;

  /**
   * Binds at once, so that a free port is known. Clients wait until {@link #serve}.
   *
   * @param memoryBytes what requests in progress and unsent responses may take together
   */
  public CqlServer(
      SystemEnvironment env, InetSocketAddress address, NodeSecurity security, long memoryBytes) {
    this(env, address, security, Limits.withMemory(memoryBytes));
  }

  CqlServer(SystemEnvironment env, InetSocketAddress wanted, NodeSecurity security, Limits limits) {
    this.env = env;
    this.security = security;
    this.limits = limits;
    this.memory = new ClientMemory(limits.memoryBytes());
    this.listener = Listeners.bind(env, wanted, "clients", this::accept);
    this.address = (InetSocketAddress) listener.localAddress();
  }

  public InetSocketAddress address() {
    return address;
  }

  /** Starts to accept clients, and to tell them what happens in the cluster. */
  public void serve(Cluster cluster, Statements statements, Tracer tracer) {
    Authenticator authenticator = security.authenticator(cluster, env);
    context =
        new ServerContext(statements, tracer, authenticator, limits, memory, stats, env.clock());
    cluster.addListener((before, after) -> publish(ClusterEvents.between(before, after)));
    cluster.addLivenessListener((member, up) -> publish(ClusterEvents.ofLiveness(member, up)));
    env.loops()
        .get(0)
        .every(
            limits.stall().dividedBy(SWEEPS_PER_STALL),
            () -> forEachConnection(connection -> connection.sweep(env.clock().nanoTime())));
    listener.config().setAutoRead(true);
  }

  /**
   * Stops listening, answers the statements in progress, and closes every connection. It waits for
   * all that, so it must not be called on a loop.
   */
  public void drain() {
    draining = true;
    listener.close().awaitUninterruptibly();
    forEachConnection(ClientConnection::drain);
    long deadline = System.nanoTime() + DRAIN_TIME.toNanos();
    for (Channel channel : connections.keySet()) {
      long left = deadline - System.nanoTime();
      if (!channel.closeFuture().awaitUninterruptibly(left, TimeUnit.NANOSECONDS)) {
        channel.close();
      }
    }
  }

  /** Whether clients are being accepted. */
  public boolean isServing() {
    return context != null && !draining;
  }

  public RequestStats stats() {
    return stats;
  }

  public int connectionCount() {
    return connections.size();
  }

  /** The bytes that requests in progress and unsent responses now hold. */
  public long memoryUsed() {
    return memory.used();
  }

  private void accept(Channel channel) {
    if (connections.size() >= limits.connections()) {
      log.warn(
          "Refusing {}: the limit is {} connections",
          channel.remoteAddress(),
          limits.connections());
      channel.close();
      return;
    }
    channel.config().setWriteBufferWaterMark(UNSENT);
    security.protect(channel);
    Loop loop = env.loopOf(channel.eventLoop());
    ClientConnection connection =
        new ClientConnection(Objects.requireNonNull(context), channel, loop);
    channel.pipeline().addLast(connection);
    connections.put(channel, connection);
    channel.closeFuture().addListener(closed -> connections.remove(channel));
    // Checked after the put, so that either this or drain() sees the other.
    if (draining) {
      channel.close();
    }
  }

  private void publish(List<Event> events) {
    forEachConnection(connection -> connection.publish(events));
  }

  /** Runs the action for each connection, on that connection's own loop. */
  private void forEachConnection(Consumer<ClientConnection> action) {
    connections.forEach(
        (channel, connection) ->
            env.loopOf(channel.eventLoop()).execute(() -> action.accept(connection)));
  }
}
