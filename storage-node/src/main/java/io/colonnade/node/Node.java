package io.colonnade.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import io.colonnade.node.internal.Layers;
import io.colonnade.node.internal.admin.AdminServer;
import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.cluster.ClusterSettings;
import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.env.NettyNetwork;
import io.colonnade.node.internal.env.Network;
import io.colonnade.node.internal.env.SystemClock;
import io.colonnade.node.internal.env.SystemEnvironment;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.node.internal.storage.Stores;
import io.colonnade.node.internal.transport.CqlServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One storage node, running in this process. Its threads are daemons: a program that is nothing but
 * a node waits on {@link #stopped()}.
 */
public final class Node implements AutoCloseable {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final Duration ANTI_ENTROPY_PAUSE = Duration.ofSeconds(30);
  private static final long STEP_DOWN_MILLIS = 1_000;

  private final String name = "colonnade-node" + COUNT.getAndIncrement();
  private final SystemEnvironment env;
  private final CompletableFuture<Store> store;
  private final InetSocketAddress peerAddress;
  private final CqlServer server;
  private final @Nullable AdminServer admin;
  private final CompletableFuture<Layers> layers;
  private final CompletableFuture<Node> ready = new CompletableFuture<>();
  private final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();

  /**
   * Starts a node, and returns once it is a member of its cluster and serves clients. For a new
   * node that includes fetching its share of the data.
   *
   * @throws RuntimeException with a message for the operator, if it cannot start. Nothing is left
   *     running.
   */
  public static Node start(NodeSettings settings) {
    return launch(settings, new SystemClock(), network -> network).awaitReady();
  }

  /** Binds the ports, and goes on starting in the background. */
  static Node launch(NodeSettings settings, Clock clock, UnaryOperator<Network> links) {
    Node node = new Node(settings, clock, links);
    node.layers.whenComplete(
        (layers, failure) -> {
          if (failure != null) {
            node.ready.completeExceptionally(failure);
          }
        });
    return node;
  }

  private Node(NodeSettings settings, Clock clock, UnaryOperator<Network> links) {
    InetAddress listen = listenAddress(settings.listen());
    List<InetSocketAddress> seeds = settings.seeds().stream().map(Node::seedAddress).toList();
    NodeSecurity security = settings.security().open(listen);
    MemoryBudget memory = new MemoryBudget(settings.memoryBytes());
    env = new SystemEnvironment(name, clock, settings.eventLoops());
    // Opening the store is the slowest step, so it runs while the ports are bound.
    store =
        CompletableFuture.supplyAsync(
            () -> Stores.open(settings.data().resolve("store"), memory.storageBytes()),
            env.background());
    NettyNetwork network;
    try {
      InetSocketAddress wanted = new InetSocketAddress(listen, settings.peerPort());
      network = new NettyNetwork(env, wanted, security.peerTls());
      server =
          new CqlServer(
              env, new InetSocketAddress(listen, settings.port()), security, memory.requestBytes());
      OptionalInt adminPort = settings.adminPort();
      admin =
          adminPort.isEmpty()
              ? null
              : new AdminServer(env, new InetSocketAddress(listen, adminPort.getAsInt()), security);
    } catch (RuntimeException e) {
      release();
      throw e;
    }
    peerAddress = network.address();
    ClusterSettings cluster =
        new ClusterSettings(
            peerAddress,
            server.address(),
            settings.datacenter(),
            settings.rack(),
            seeds,
            settings.replaces().orElse(null),
            settings.seedTimeout());
    Layers.Options options =
        new Layers.Options(
            settings.hints(),
            settings.antiEntropy() ? ANTI_ENTROPY_PAUSE : null,
            memory.queueBytes(),
            settings.data().resolve("snapshots"));
    layers =
        store.thenApplyAsync(
            opened ->
                join(new Layers(env, links.apply(network), opened, cluster, options), security),
            env.background());
  }

  private Layers join(Layers built, NodeSecurity security) {
    if (admin != null) {
      admin.serve(built.cluster(), server, built.replica(), built.coordinators(), built.repair());
    }
    built.cluster().ended().whenComplete((departed, failure) -> onEnded(failure));
    built.start(() -> env.background().execute(() -> serve(built, security)), this::afterClients);
    return built;
  }

  private void serve(Layers built, NodeSecurity security) {
    Callback<Boolean> thenServe =
        Callback.of(
            created -> {
              server.serve(
                  built.cluster(), built.queries()::process, built.systemTables().traces()::begin);
              ready.complete(this);
            },
            ready::completeExceptionally);
    security.createFirstSuperuser(built.cluster(), env.loops().get(0), thenServe);
  }

  private void afterClients(Runnable task) {
    env.background()
        .execute(
            () -> {
              server.drain();
              task.run();
            });
  }

  private void onEnded(@Nullable Throwable failure) {
    Throwable cause =
        failure != null
            ? failure
            : new IllegalStateException(
                "This node has been taken out of its cluster. To join again, empty its data folder.");
    if (!ready.completeExceptionally(cause) && !ready.isCompletedExceptionally()) {
      new Thread(() -> stop(failure), name + "-stop").start();
    }
  }

  /** Waits for the start to end, and cleans up if it fails or this thread is interrupted. */
  Node awaitReady() {
    try {
      return Waits.await(ready);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Where clients connect, as {@code host:port}. */
  public String contactPoint() {
    return Addresses.format(address());
  }

  /** Where clients connect. */
  public InetSocketAddress address() {
    return server.address();
  }

  /** Where other nodes connect: a seed for a new node. */
  public InetSocketAddress peerAddress() {
    return peerAddress;
  }

  /** Where health, metrics and the status page are served, if an admin port was set. */
  public Optional<InetSocketAddress> adminAddress() {
    return Optional.ofNullable(admin).map(AdminServer::address);
  }

  public UUID hostId() {
    return layers().cluster().selfId();
  }

  /**
   * Completes once the node has stopped: because it was closed, or because it was taken out of the
   * cluster. If it had to stop for a fault, that is the future's cause.
   */
  public CompletableFuture<@Nullable Void> stopped() {
    return stopped.copy();
  }

  Layers layers() {
    return Waits.await(layers);
  }

  SystemEnvironment environment() {
    return env;
  }

  /** Answers the requests in flight, then stops. When this returns, no thread or port is held. */
  @Override
  public void close() {
    stop(null);
  }

  private synchronized void stop(@Nullable Throwable failure) {
    if (stopped.isDone()) {
      return;
    }
    ready.completeExceptionally(new IllegalStateException("The node was closed while starting."));
    try {
      server.drain();
      if (!ready.isCompletedExceptionally()) {
        CountDownLatch steppedDown = new CountDownLatch(1);
        layers().cluster().stepDown(steppedDown::countDown);
        boolean unused =
            Uninterruptibles.awaitUninterruptibly(steppedDown, STEP_DOWN_MILLIS, MILLISECONDS);
      }
    } finally {
      release();
      layers.thenAccept(built -> built.repair().close());
      if (failure == null) {
        stopped.complete(null);
      } else {
        stopped.completeExceptionally(failure);
      }
    }
  }

  private void release() {
    env.close();
    store.thenAccept(Store::close);
  }

  private static InetAddress listenAddress(String host) {
    InetAddress address = resolve(host, "The listen address");
    if (address.isAnyLocalAddress()) {
      throw new IllegalArgumentException(
          "Cannot listen on %s: clients and other nodes are told this address, so it must be one that they can reach."
              .formatted(host));
    }
    return address;
  }

  private static InetSocketAddress seedAddress(String seed) {
    HostAndPort parsed = NodeSettings.parseSeed(seed);
    return new InetSocketAddress(resolve(parsed.getHost(), "The seed"), parsed.getPort());
  }

  private static InetAddress resolve(String host, String subject) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(subject + " '" + host + "' is not a known host.", e);
    }
  }
}
