package io.colonnade.driver.internal.cluster;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.AuthException;
import io.colonnade.driver.NodeFailure;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.UnavailableException;
import io.colonnade.driver.internal.cluster.SystemTables.Snapshot;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.driver.internal.connection.Connector;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Event;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The connection on which a session reads the system tables and hears of events. It moves to
 * another node when it fails. Its methods block, and one thread uses it at a time.
 */
final class Control {
  private final ClusterSettings settings;
  private final Connector connector;
  private final EventLoop loop;
  private final Consumer<Event> events;
  private final Runnable onLost;
  private final List<InetSocketAddress> contactAddresses = new ArrayList<>();

  private @Nullable Connection connection;
  private @Nullable String clusterName;

  Control(
      ClusterSettings settings,
      Connector connector,
      EventLoop loop,
      Consumer<Event> events,
      Runnable onLost) {
    this.settings = settings;
    this.connector = connector;
    this.loop = loop;
    this.events = events;
    this.onLost = onLost;
  }

  /** The connection of the last successful {@link #read}. */
  Connection connection() {
    return requireNonNull(connection);
  }

  @Nullable Connection current() {
    return connection;
  }

  /** What the contact points last resolved to. */
  List<InetSocketAddress> contactAddresses() {
    return contactAddresses;
  }

  /**
   * Reads the system tables. If the connection fails, it tries the known nodes and then the contact
   * points, whose names it looks up again.
   *
   * @throws ColonnadeException if no node answers
   */
  Snapshot read(List<InetSocketAddress> knownNodes) {
    List<NodeFailure> failures = new ArrayList<>();
    Snapshot snapshot = connection == null ? null : readAgain(connection, failures);
    if (snapshot == null) {
      snapshot = tryEach(knownNodes, failures);
    }
    if (snapshot == null) {
      snapshot = tryEach(resolveContactPoints(failures), failures);
    }
    if (snapshot == null) {
      throw new UnavailableException(
          "Cannot connect to any node.", Outcome.NOT_APPLIED, failures, null);
    }
    return snapshot;
  }

  private @Nullable Snapshot readAgain(Connection current, List<NodeFailure> failures) {
    try {
      return new SystemTables(current, connector.timeout()).read();
    } catch (IOException | RuntimeException e) {
      failures.add(new NodeFailure(current.address(), Connector.describe(e)));
      current.close();
      connection = null;
      return null;
    }
  }

  private List<InetSocketAddress> resolveContactPoints(List<NodeFailure> failures) {
    contactAddresses.clear();
    for (InetSocketAddress point : settings.contactPoints()) {
      try {
        contactAddresses.addAll(connector.resolve(point));
      } catch (UnknownHostException e) {
        failures.add(new NodeFailure(point, Connector.describe(e)));
      }
    }
    return contactAddresses;
  }

  private @Nullable Snapshot tryEach(
      List<InetSocketAddress> addresses, List<NodeFailure> failures) {
    for (InetSocketAddress address : addresses) {
      try {
        return open(address);
      } catch (IOException | RuntimeException e) {
        Throwable cause = GuardedFuture.unwrap(e);
        failures.add(new NodeFailure(address, Connector.describe(cause)));
        if (cause instanceof CqlException error && error.code() == ErrorCode.BAD_CREDENTIALS) {
          throw new AuthException("Authentication failed.", Outcome.NOT_APPLIED, failures);
        }
      }
    }
    return null;
  }

  private Snapshot open(InetSocketAddress address) throws IOException {
    Connection opened = Blocking.await(connector.connect(address, loop));
    try {
      SystemTables tables = new SystemTables(opened, connector.timeout());
      // Registering comes first, so that no change falls between the reading and the events.
      tables.await(opened.register(events));
      Snapshot snapshot = tables.read();
      if (clusterName != null && !clusterName.equals(snapshot.clusterName())) {
        throw new IOException(
            "it belongs to the cluster " + snapshot.clusterName() + ", not " + clusterName);
      }
      clusterName = snapshot.clusterName();
      connection = opened;
      opened.whenUnusable().thenRun(onLost);
      return snapshot;
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }
}
