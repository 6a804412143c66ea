package io.colonnade.node.internal.admin;

import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.coordinator.Coordinators;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Listeners;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.SystemEnvironment;
import io.colonnade.node.internal.repair.Repair;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.transport.CqlServer;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpServerCodec;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP port. It is protected as the client port is: by the same TLS, and the same logins for
 * all but health and readiness. It ends with its environment.
 */
public final class AdminServer {
  private static final int MAX_CONNECTIONS = 64;
  private static final Duration CONNECTION_LIFE = Duration.ofSeconds(30);

  private final SystemEnvironment env;
  private final NodeSecurity security;
  private final Semaphore connections = new Semaphore(MAX_CONNECTIONS);
  private final Channel listener;
  private final InetSocketAddress address;
  private volatile AdminHandler.@Nullable Site site;

  /** Binds at once, so that a free port is known. Callers wait until {@link #serve}. */
  public AdminServer(SystemEnvironment env, InetSocketAddress wanted, NodeSecurity security) {
    this.env = env;
    this.security = security;
    this.listener = Listeners.bind(env, wanted, "HTTP requests", this::accept);
    this.address = (InetSocketAddress) listener.localAddress();
  }

  public InetSocketAddress address() {
    return address;
  }

  /** Starts to answer. Call it before the node joins, so that it is seen to be alive meanwhile. */
  public void serve(
      Cluster cluster,
      CqlServer clients,
      Replica replica,
      Coordinators coordinators,
      Repair repair) {
    Traffic traffic = new Traffic(clients.stats(), env.clock());
    env.loops().get(0).every(Traffic.SAMPLE_PAUSE, traffic::sample);
    List<Reading> readings = Readings.of(cluster, clients, replica, coordinators);
    site =
        new AdminHandler.Site(
            clients::isServing,
            new Pages(new NodeView(cluster, clients.stats(), traffic, readings, repair::jobs)),
            security.authenticator(cluster, env),
            env.readers());
    listener.config().setAutoRead(true);
  }

  private void accept(Channel channel) {
    if (!connections.tryAcquire()) {
      channel.close();
      return;
    }
    Loop loop = env.loopOf(channel.eventLoop());
    Cancellable deadline = loop.schedule(CONNECTION_LIFE, channel::close);
    channel
        .closeFuture()
        .addListener(
            closed -> {
              deadline.cancel();
              connections.release();
            });
    security.protect(channel);
    AdminHandler handler = new AdminHandler(Objects.requireNonNull(site), channel, loop);
    channel.pipeline().addLast(new HttpServerCodec(), handler);
  }
}
