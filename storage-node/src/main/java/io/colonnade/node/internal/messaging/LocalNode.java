package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Loop;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What messaging needs to know of the node that it serves, and tells it. Called on any loop. */
public interface LocalNode extends Peer {
  /** Null until the node has found its cluster. */
  @Nullable UUID clusterId();

  long epoch();

  boolean hasDeparted(UUID hostId);

  /** {@code peer} has reached an epoch that this node has not. */
  void onBehind(Peer peer, long epoch);

  /** A connection that {@code loop} made to the peer has ended, or could not be made. */
  void onDisconnected(Loop loop, UUID hostId, String reason);

  /** A member says that this node has been taken out of the cluster. */
  void onExpelled();
}
