package io.colonnade.node.internal.cluster.raft;

import io.microraft.RaftEndpoint;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** A member of the Raft group, known by its host id alone. */
record Endpoint(UUID hostId) implements RaftEndpoint {
  @Override
  public Object getId() {
    return hostId;
  }

  static UUID idOf(RaftEndpoint endpoint) {
    return (UUID) endpoint.getId();
  }

  static List<UUID> idsOf(Collection<RaftEndpoint> endpoints) {
    return endpoints.stream().map(Endpoint::idOf).toList();
  }

  static List<RaftEndpoint> of(List<UUID> hostIds) {
    return hostIds.stream().<RaftEndpoint>map(Endpoint::new).toList();
  }
}
