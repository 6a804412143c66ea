package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Loop;
import java.util.UUID;

/** The cluster as the layers above see it. Safe to call from any thread. */
public interface Cluster {
  /** This node's host id. */
  UUID selfId();

  /**
   * The newest metadata that this node has stored: one volatile read. Until a new node has joined,
   * it has epoch 0, no members and an empty schema.
   */
  ClusterMetadata metadata();

  /** Whether the member answers this node's heartbeats. This node is always alive. */
  boolean isAlive(Member member);

  /** The newest epoch that the member is known to have reached. */
  long epochOf(Member member);

  Cancellable addListener(MetadataListener listener);

  Cancellable addLivenessListener(LivenessListener listener);

  /**
   * Puts a change in the cluster's one order, at most once. The callback runs on {@code loop}. It
   * succeeds once this node and all live ones have applied the change, with false if there was
   * nothing to do, as with {@code IF NOT EXISTS}. It fails if the change is invalid, or if the
   * voters did not decide in time; the message says which.
   */
  void propose(Loop loop, MetadataChange change, Callback<Boolean> callback);

  /** Called on the first loop, in order. One call may span several epochs. */
  @FunctionalInterface
  interface MetadataListener {
    void onChange(ClusterMetadata before, ClusterMetadata after);
  }

  /** Called on the first loop. */
  @FunctionalInterface
  interface LivenessListener {
    void onChange(Member member, boolean alive);
  }
}
