package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.schema.Table;

/**
 * The one way in for table data: writes, repairs, streams and Paxos commits all come through it.
 */
public final class Merger {
  /** Set on the writer's thread. A restart may have interrupted a sweep, so it starts true. */
  private volatile boolean sweepsMayRemain = true;

  /** Merges the update into what is stored. It must hold no stubs. */
  public void merge(Transaction transaction, Table table, Partition update) {
    if (PartitionMerge.merge(transaction, table, update)) {
      sweepsMayRemain = true;
    }
  }

  /** Whether {@link #sweep} may have work to do. */
  public boolean sweepsMayRemain() {
    return sweepsMayRemain;
  }

  /** Goes on removing the data that large deletions hide. Returns whether there was any. */
  public boolean sweep(Transaction transaction) {
    boolean found = Sweeps.resume(transaction);
    sweepsMayRemain = found;
    return found;
  }

  /** Says that a task which called {@link #sweep} was not committed. */
  public void sweepFailed() {
    sweepsMayRemain = true;
  }
}
