package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.data.TokenRange;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who holds one range of one keyspace.
 *
 * <p>While the range moves, every read, write and Paxos phase must meet its level in both {@code
 * current} and {@code next}; a node that is in both counts for both. Such a joint quorum overlaps
 * the quorums before the move and those after it, and a newcomer never stands in for a replica that
 * has the data.
 *
 * @param next the replicas after the move, or null if the range is not moving
 * @param all the current replicas, then those that only {@code next} has; writes go to all
 */
public record Replicas(
    TokenRange range, ReplicaSet current, @Nullable ReplicaSet next, List<Member> all) {

  public boolean contains(UUID hostId) {
    return current.contains(hostId) || (next != null && next.contains(hostId));
  }
}
