package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.NodeFailure;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.RoutingPolicy;
import io.colonnade.driver.internal.connection.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Chooses nodes for the requests of one event loop. If there is no user's policy, other threads may
 * choose too, from loads that may be stale.
 */
public final class Router {
  /**
   * How many more requests a replica in the local rack may have before one outside is preferred.
   */
  private static final int RACK_ADVANTAGE = 32;

  private final Cluster cluster;
  private final @Nullable RoutingPolicy policy;
  private final @Nullable String localRack;
  private final int loop;

  Router(Cluster cluster, ClusterSettings settings, int loop) {
    this.cluster = cluster;
    this.policy = settings.routingPolicy();
    this.localRack = settings.localRack();
    this.loop = loop;
  }

  public boolean hasPolicy() {
    return policy != null;
  }

  public @Nullable Connection connection(Host host) {
    return host.link(loop).connection();
  }

  /**
   * The best connected node that has not been tried: a local replica if there is one.
   *
   * @param inRingOrder whether every client should choose the same replica, so that conditional
   *     writes to one key queue there instead of contending
   */
  public @Nullable Host choose(List<Host> replicas, Set<Host> tried, boolean inRingOrder) {
    Topology topology = cluster.topology();
    if (policy != null) {
      return firstUsable(candidates(replicas), tried);
    }
    Host replica =
        inRingOrder
            ? firstUsable(localOnly(replicas), tried)
            : lessLoaded(replicas, tried, topology.localDataCenter());
    return replica != null
        ? replica
        : lessLoaded(topology.localHosts(), tried, topology.localDataCenter());
  }

  /**
   * The node that every client here chooses for a change of schema. On Cassandra, two coordinators
   * that create one table at once give it two ids, and writes to one of them are lost.
   */
  public @Nullable Host chooseForSchema(Set<Host> tried) {
    List<Host> hosts = new ArrayList<>(candidates(List.of()));
    if (policy == null) {
      hosts.sort(Comparator.comparing(host -> host.info().hostId()));
    }
    return firstUsable(hosts, tried);
  }

  /** Every node that a request may go to. */
  public List<Host> candidates(List<Host> replicas) {
    Topology topology = cluster.topology();
    if (policy == null) {
      return topology.localHosts();
    }
    List<Host> plan = new ArrayList<>();
    for (NodeInfo node : policy.plan(replicas.stream().map(Host::info).toList(), topology)) {
      Host host = topology.host(node.hostId());
      if (host != null) {
        plan.add(host);
      }
    }
    return plan;
  }

  /** Tries to connect to the hosts at once. The future tells, on this loop, whether any came up. */
  public CompletableFuture<Boolean> revive(List<Host> hosts) {
    CompletableFuture<Boolean> any = new CompletableFuture<>();
    CompletableFuture<?>[] attempts = new CompletableFuture<?>[hosts.size()];
    for (int i = 0; i < attempts.length; i++) {
      attempts[i] = hosts.get(i).link(loop).connectNow().thenApply(up -> up && any.complete(true));
    }
    CompletableFuture.allOf(attempts)
        .thenRun(
            () -> {
              if (any.complete(false) && !hosts.isEmpty()) {
                cluster.search();
              }
            });
    return any;
  }

  /** The nodes among these that have no connection, each with the reason. */
  public List<NodeFailure> skipped(List<Host> hosts) {
    return hosts.stream()
        .filter(host -> connection(host) == null)
        .map(host -> new NodeFailure(host.info().address(), host.link(loop).whyDown()))
        .toList();
  }

  private List<Host> localOnly(List<Host> hosts) {
    List<Host> local = new ArrayList<>(hosts);
    local.removeIf(host -> !host.info().dataCenter().equals(cluster.topology().localDataCenter()));
    return local;
  }

  /** The first connected host that has not been tried. One that has stalled comes last. */
  public @Nullable Host firstUsable(List<Host> hosts, Set<Host> tried) {
    Host firstStalled = null;
    for (Host host : hosts) {
      Connection connection = connection(host);
      if (connection == null || tried.contains(host)) {
        continue;
      }
      if (!connection.isStalled()) {
        return host;
      }
      if (firstStalled == null) {
        firstStalled = host;
      }
    }
    return firstStalled;
  }

  /**
   * The less loaded of two usable hosts from a random start. One in the local rack always takes
   * part.
   */
  private @Nullable Host lessLoaded(List<Host> hosts, Set<Host> tried, String dataCenter) {
    int size = hosts.size();
    int start = size > 1 ? ThreadLocalRandom.current().nextInt(size) : 0;
    Host best = null;
    int bestCost = Integer.MAX_VALUE;
    int compared = 0;
    boolean rackSeen = localRack == null;
    for (int i = 0; i < size && (compared < 2 || !rackSeen); i++) {
      Host host = hosts.get((start + i) % size);
      Connection connection = connection(host);
      NodeInfo node = host.info();
      if (connection == null || tried.contains(host) || !node.dataCenter().equals(dataCenter)) {
        continue;
      }
      boolean inRack = node.rack().equals(localRack);
      int cost = connection.load() + (inRack ? 0 : RACK_ADVANTAGE);
      if (cost < bestCost) {
        best = host;
        bestCost = cost;
      }
      compared++;
      rackSeen |= inRack;
    }
    return best;
  }
}
