package io.colonnade.node.internal.cluster.raft;

import java.util.List;
import java.util.UUID;

/**
 * The Raft group as its leader sees it between two changes of membership.
 *
 * @param version the log index of the last such change
 * @param caughtUp the learners that hold every committed entry
 */
public record Group(long version, List<UUID> voters, List<UUID> learners, List<UUID> caughtUp) {
  /** MicroRaft takes no more. */
  public static final int MAX_LEARNERS = 2;

  public boolean contains(UUID hostId) {
    return voters.contains(hostId) || learners.contains(hostId);
  }
}
