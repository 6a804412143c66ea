package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.schema.SchemaChange;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One entry of the metadata log. */
public sealed interface MetadataChange {
  /** Changes the schema. New replication starts a move. */
  record AlterSchema(SchemaChange change) implements MetadataChange {}

  /** Sets, or with null removes, one of {@link ClusterMetadata#notes()}. Keep it small. */
  record PutNote(String key, byte @Nullable [] value) implements MetadataChange {}

  /**
   * Adds a node.
   *
   * @param replaces the dead member whose place it takes, if any
   * @param topologyEpoch that of the ring which its tokens were chosen for
   */
  record Join(Member member, @Nullable UUID replaces, long topologyEpoch)
      implements MetadataChange {}

  /**
   * Moves a node's ranges to the others, and then drops it.
   *
   * @param dead whether to do without its data
   * @param extraTokens what other members gain, to keep ownership even
   * @param topologyEpoch that of the ring which those were chosen for
   */
  record Leave(UUID hostId, boolean dead, Map<UUID, List<Long>> extraTokens, long topologyEpoch)
      implements MetadataChange {}

  /** A node has all that it needs for the move that began at {@code topologyEpoch}. */
  record Fetched(UUID hostId, long topologyEpoch) implements MetadataChange {}

  /** A decommissioned node holds nothing more that the others need. */
  record Drained(UUID hostId) implements MetadataChange {}

  /** A node came back on other addresses. */
  record Readdress(UUID hostId, InetSocketAddress peerAddress, InetSocketAddress cqlAddress)
      implements MetadataChange {}

  /** The leader's record of the Raft group. A node that has left and is in neither list is gone. */
  record RecordVoters(List<UUID> voters, List<UUID> learners) implements MetadataChange {}
}
