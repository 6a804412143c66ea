package io.colonnade.node;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Clock;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One node of a {@link LocalCluster}. It keeps its data and its addresses while it is stopped. */
public final class ClusterNode {
  private final LocalCluster cluster;
  private final int index;
  private final NodeSettings settings;
  private final Clock clock;
  private final Links links = new Links();
  private final Set<ClusterNode> cutOff = new HashSet<>();
  private volatile Node node;

  /** Launches the node. All that changes it later holds the cluster's lock. */
  ClusterNode(LocalCluster cluster, int index, NodeSettings first, Clock clock) {
    this.cluster = cluster;
    this.index = index;
    this.clock = clock;
    node = Node.launch(first, clock, links::around);
    NodeSettings.Builder again = first.toBuilder();
    adminAddress().ifPresent(admin -> again.adminPort(admin.getPort()));
    settings = again.port(address().getPort()).peerPort(peerAddress().getPort()).build();
  }

  /** Where clients connect, as {@code host:port}. */
  public String contactPoint() {
    return node.contactPoint();
  }

  /** Where clients connect. */
  public InetSocketAddress address() {
    return node.address();
  }

  /** Where other nodes connect. */
  public InetSocketAddress peerAddress() {
    return node.peerAddress();
  }

  /** Where health, metrics and the status page are served, if an admin port was set. */
  public Optional<InetSocketAddress> adminAddress() {
    return node.adminAddress();
  }

  public UUID hostId() {
    return node.hostId();
  }

  public boolean isRunning() {
    return !node.stopped().isDone();
  }

  /** Stops the node, if it runs, and returns once the others know that it is down. */
  public void stop() {
    synchronized (cluster) {
      halt();
      cluster.settle();
    }
  }

  /** Starts the node again, if it is stopped, and returns once it serves and the others know. */
  public void start() {
    synchronized (cluster) {
      cluster.requireOpen();
      if (!isRunning()) {
        node = Node.launch(settings, clock, links::around).awaitReady();
        cluster.settle();
      }
    }
  }

  /**
   * Runs a SELECT against this node's own storage alone, which mends nothing. Each row maps column
   * names to values as text, with collections as JSON.
   */
  public List<Map<String, @Nullable String>> stored(String select) {
    synchronized (cluster) {
      if (!isRunning()) {
        throw new IllegalStateException("Cannot read from " + this + ": it is stopped.");
      }
      return StoredRows.select(node, select);
    }
  }

  /** Has this running node hand its data to the others and leave the cluster for good. */
  public void decommission() {
    leave(false);
  }

  /** Gives this stopped node up for good. The others rebuild its ranges from their replicas. */
  public void remove() {
    leave(true);
  }

  private void leave(boolean dead) {
    synchronized (cluster) {
      cluster.requireOpen();
      Node via = cluster.running().filter(other -> other != this).findFirst().orElse(this).node;
      if (via.stopped().isDone()) {
        throw new IllegalStateException("Cannot take " + this + " out: no node is running.");
      }
      CompletableFuture<Boolean> begun = new CompletableFuture<>();
      Callback<Boolean> callback =
          Callback.of(
              begun::complete,
              error -> begun.completeExceptionally(new IllegalStateException(error.getMessage())));
      via.layers().membership().leave(via.environment().loops().get(0), hostId(), dead, callback);
      Waits.await(begun);
      Waits.until(
          this + " to leave",
          () -> !isRunning() && via.layers().cluster().metadata().hasDeparted(hostId()));
      cluster.settle();
    }
  }

  Node node() {
    return node;
  }

  void awaitReady() {
    node.awaitReady();
  }

  void halt() {
    node.close();
  }

  void setLink(ClusterNode other, boolean up) {
    if (other != this) {
      setOutgoing(other, up);
      other.setOutgoing(this, up);
    }
  }

  private void setOutgoing(ClusterNode other, boolean up) {
    if (up) {
      cutOff.remove(other);
      links.heal(other.peerAddress());
    } else {
      cutOff.add(other);
      links.cut(other.peerAddress());
    }
  }

  /** Whether this node knows if {@code other} is up, and if so has all the metadata that it has. */
  boolean seesTruly(ClusterNode other) {
    Cluster view = node.layers().cluster();
    Member member = view.metadata().member(other.hostId());
    if (!other.isRunning() || cutOff.contains(other)) {
      return member == null || !view.isAlive(member);
    }
    return member != null
        && view.isAlive(member)
        && view.metadata().epoch() >= other.node.layers().cluster().metadata().epoch();
  }

  @Override
  public String toString() {
    return "node " + index + " (" + contactPoint() + ")";
  }
}
