package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Cancellable;
import java.util.List;

/** Brings the data of moving ranges to this node. Called, and calls back, on the first loop. */
@FunctionalInterface
public interface RangeFetcher {
  /**
   * Merges into local storage, durably, all that <em>every</em> source holds of each range: rows,
   * tombstones and Paxos state. It keeps trying until it is done or cancelled.
   *
   * <p>Each source must be read by requests that carry {@code epoch} or later. From then on it
   * refuses requests planned before the move, so nothing that it acknowledged can be missed. After
   * a restart the call is repeated with the same epoch, and may resume. Progress made under another
   * epoch does not count.
   */
  Cancellable fetch(long epoch, List<Transfer> transfers, Runnable done);
}
