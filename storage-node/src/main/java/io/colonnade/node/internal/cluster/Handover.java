package io.colonnade.node.internal.cluster;

/** The last duty of a decommissioned node, whose ranges are with the others by now. */
@FunctionalInterface
public interface Handover {
  /**
   * Stops serving clients, and delivers the writes that only this node holds: its hints and logged
   * batches. Called on the first loop, where {@code done} must run too.
   */
  void begin(Runnable done);
}
