package io.colonnade.node.internal.cluster;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a node stands, and how it finds its cluster the first time.
 *
 * @param seeds the peer addresses of members; with none, a new node founds a cluster
 * @param replaces the dead member whose place a new node takes, if any
 * @param seedTimeout how long a new node waits for a seed to answer
 */
public record ClusterSettings(
    InetSocketAddress peerAddress,
    InetSocketAddress cqlAddress,
    String datacenter,
    String rack,
    List<InetSocketAddress> seeds,
    @Nullable UUID replaces,
    Duration seedTimeout) {

  /** This node as it asks to join. */
  Member asJoiner(UUID hostId, List<Long> tokens) {
    return new Member(
        hostId, peerAddress, cqlAddress, datacenter, rack, Member.State.JOINING, List.of(), tokens);
  }
}
