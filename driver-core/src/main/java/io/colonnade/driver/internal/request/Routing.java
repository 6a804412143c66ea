package io.colonnade.driver.internal.request;

import io.colonnade.driver.NodeFailure;
import io.colonnade.driver.internal.cluster.Cluster;
import io.colonnade.driver.internal.cluster.Host;
import io.colonnade.driver.internal.cluster.Router;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.driver.internal.cql.Traits;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where a payload may go from one event loop. See {@link Router} for who may use it. */
final class Routing {
  private final Cluster cluster;
  private final Router router;

  Routing(Cluster cluster, int loop) {
    this.cluster = cluster;
    this.router = cluster.router(loop);
  }

  /** The best connected node that has not been tried. */
  @Nullable Host choose(Payload payload, Set<Host> tried) {
    if (pinnedHost(payload) != null) {
      return router.firstUsable(candidates(payload), tried);
    }
    return payload.kind() == Traits.Kind.SCHEMA
        ? router.chooseForSchema(tried)
        : router.choose(replicas(payload), tried, payload.isConditional());
  }

  boolean hasPolicy() {
    return router.hasPolicy();
  }

  @Nullable Connection connection(Host host) {
    return router.connection(host);
  }

  /** Tries at once to connect to the nodes that it may go to, and tells whether any came up. */
  CompletableFuture<Boolean> revive(Payload payload) {
    return router.revive(candidates(payload));
  }

  /** The nodes that it could have gone to, had they been connected. */
  List<NodeFailure> skipped(Payload payload) {
    return router.skipped(candidates(payload));
  }

  private List<Host> candidates(Payload payload) {
    UUID pinned = pinnedHost(payload);
    if (pinned == null) {
      return router.candidates(replicas(payload));
    }
    Host only = cluster.topology().host(pinned);
    return only == null ? List.of() : List.of(only);
  }

  private List<Host> replicas(Payload payload) {
    Bound leader = payload.leader();
    return leader == null ? List.of() : leader.replicas(cluster.topology());
  }

  private static @Nullable UUID pinnedHost(Payload payload) {
    Bound leader = payload.leader();
    return leader == null ? null : leader.pinnedHost();
  }
}
