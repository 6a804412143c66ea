package io.colonnade.driver.internal.cluster;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.NodeFailure;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.UnavailableException;
import io.colonnade.driver.internal.cluster.SystemTables.Snapshot;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.Threads;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.driver.internal.connection.ConnectionSettings;
import io.colonnade.driver.internal.connection.Connector;
import io.colonnade.protocol.Identifiers;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Event;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.SchemaChange;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the cluster, follows its changes, and keeps every loop connected to the nodes in use.
 * Thread-safe.
 */
public final class Cluster {
  private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);

  private final ClusterSettings settings;
  private final Connector connector;
  private final Threads threads;
  private final Control control;
  private final Members members;
  private final Refresher refresher;
  private final AtomicInteger schemaGeneration = new AtomicInteger();

  private volatile @Nullable Topology topology;
  private volatile @Nullable String keyspace;

  public Cluster(ClusterSettings settings, ConnectionSettings connectionSettings, Threads threads) {
    this.settings = settings;
    this.threads = threads;
    this.keyspace = settings.keyspace();
    this.connector = new Connector(connectionSettings, threads);
    this.refresher = new Refresher(this::refresh, settings.newBackoff());
    this.control =
        new Control(settings, connector, threads.loops().get(0), this::onEvent, refresher::request);
    this.members = new Members(settings, this::newLinks);
  }

  /** Blocks until the cluster is known, and each node in use has been tried once. */
  public void connect() {
    Snapshot snapshot = control.read(List.of());
    checkKeyspace();
    Blocking.await(
        publish(snapshot, members.localDataCenter(snapshot, control.contactAddresses())));
    threads.workers().execute(refresher::run);
  }

  public Topology topology() {
    return requireNonNull(topology);
  }

  /** The keyspace of unqualified table names. */
  public @Nullable String keyspace() {
    return keyspace;
  }

  /** Rises whenever a prepared statement may have come to mean something else. */
  public int schemaGeneration() {
    return schemaGeneration.get();
  }

  /** A router for the loop with this index. */
  public Router router(int loop) {
    return new Router(this, settings, loop);
  }

  /**
   * The future tells, on a worker, whether all connected nodes had the change before the deadline.
   */
  public CompletableFuture<Boolean> afterSchemaChange(
      @Nullable SchemaChange change, long deadlineNanos) {
    return CompletableFuture.supplyAsync(() -> settle(change, deadlineNanos), threads.workers());
  }

  /** Makes every connection follow the USE statement that one of them has run. */
  public CompletableFuture<?> useKeyspace(String name) {
    keyspace = name;
    List<CompletableFuture<?>> switched = new ArrayList<>();
    topology()
        .hosts()
        .forEach(
            host ->
                host.connections().forEach(connection -> switched.add(selectKeyspace(connection))));
    return CompletableFuture.allOf(switched.toArray(new CompletableFuture<?>[0]))
        .whenComplete((done, failure) -> schemaGeneration.incrementAndGet());
  }

  public void close() {
    refresher.close();
  }

  /** Asks for the topology to be read again, since no node can be reached at its known address. */
  void search() {
    refresher.request();
  }

  private void checkKeyspace() {
    String name = keyspace;
    if (name == null) {
      return;
    }
    Connection connection = control.connection();
    try {
      new SystemTables(connection, connector.timeout()).await(use(connection, name));
    } catch (CqlException | IOException e) {
      List<NodeFailure> failure =
          List.of(new NodeFailure(connection.address(), Connector.describe(e)));
      String message = "Cannot use the keyspace " + name + ".";
      throw e instanceof CqlException
          ? new InvalidQueryException(message, Outcome.NOT_APPLIED, failure)
          : new UnavailableException(message, Outcome.NOT_APPLIED, failure, e);
    }
  }

  private static CompletableFuture<Response> use(Connection connection, String name) {
    return SystemTables.query(connection, "USE " + Identifiers.quote(name));
  }

  /**
   * A connection that is left in another keyspace would write to the wrong tables, so any failure
   * closes it, except that the keyspace has been dropped: qualified names must go on working.
   */
  private CompletableFuture<?> selectKeyspace(Connection connection) {
    String name = keyspace;
    if (name == null) {
      return CompletableFuture.completedFuture(null);
    }
    return use(connection, name)
        .orTimeout(connector.timeout().toNanos(), TimeUnit.NANOSECONDS)
        .handleAsync(
            (response, failure) -> {
              if (failure != null
                  && !(failure instanceof CqlException error
                      && error.code() == ErrorCode.INVALID)) {
                connection.close();
                throw new CompletionException(failure);
              }
              return name;
            },
            connection.loop())
        .thenCompose(
            used ->
                used.equals(keyspace)
                    ? CompletableFuture.completedFuture(null)
                    : selectKeyspace(connection));
  }

  private List<Link> newLinks(InetSocketAddress address) {
    List<Link> links = new ArrayList<>();
    for (EventLoop loop : threads.loops()) {
      links.add(new Link(address, loop, connector, settings.newBackoff(), this::selectKeyspace));
    }
    return links;
  }

  private void refresh() {
    Topology known = topology();
    List<Host> candidates = new ArrayList<>(known.hosts());
    Collections.shuffle(candidates);
    candidates.sort(Comparator.comparing(host -> host.connections().isEmpty()));
    Connection before = control.current();
    Snapshot snapshot =
        control.read(candidates.stream().map(host -> host.info().address()).toList());
    if (control.connection() != before) {
      // Events were missed while there was no connection.
      schemaGeneration.incrementAndGet();
    }
    publish(snapshot, known.localDataCenter());
  }

  private CompletableFuture<?> publish(Snapshot snapshot, String localDataCenter) {
    Topology fresh = members.apply(snapshot, control.connection().address(), localDataCenter);
    topology = fresh;
    List<CompletableFuture<?>> attempts = new ArrayList<>();
    for (Host host : hostsInUse(fresh)) {
      attempts.add(host.connectNow());
    }
    return CompletableFuture.allOf(attempts.toArray(new CompletableFuture<?>[0]));
  }

  private Collection<Host> hostsInUse(Topology current) {
    return settings.routingPolicy() == null ? current.localHosts() : current.hosts();
  }

  private void onEvent(Event event) {
    LOG.debug("{}", event);
    Topology current = topology;
    if (event instanceof Event.SchemaChanged changed) {
      if (noteSchemaChange(changed.change())) {
        refresher.request();
      }
    } else if (event instanceof Event.NodeChanged changed
        && changed.change() == Event.NodeChange.DOWN
        && current != null) {
      current.hosts().stream()
          .filter(host -> host.advertised().equals(changed.address()))
          .forEach(host -> host.tell(Link::suspect));
    } else {
      // A node may come up at a new address. Each refresh also tries the links that are down.
      refresher.request();
    }
  }

  /** Returns whether placement may have changed. */
  private boolean noteSchemaChange(SchemaChange change) {
    if (change.kind() != SchemaChange.Kind.CREATED) {
      schemaGeneration.incrementAndGet();
    }
    return change.target() == SchemaChange.Target.KEYSPACE;
  }

  private boolean settle(@Nullable SchemaChange change, long deadlineNanos) {
    try {
      boolean agreed = SchemaAgreement.await(this::topology, deadlineNanos);
      if (change != null && noteSchemaChange(change)) {
        refresher.request().get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
      return agreed;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }
}
