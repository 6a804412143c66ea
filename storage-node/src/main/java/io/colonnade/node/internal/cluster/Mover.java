package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Loop;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does this node's part of each move, and reports it done. Confined to the first loop. */
final class Mover {
  private static final Logger LOG = LoggerFactory.getLogger(Mover.class);
  private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

  private final Loop loop;
  private final MetadataKeeper keeper;
  private final Proposer proposer;
  private final RangeFetcher fetcher;
  private long moveEpoch;
  private Cancellable fetch = () -> {};

  Mover(Loop loop, MetadataKeeper keeper, Proposer proposer, RangeFetcher fetcher) {
    this.loop = loop;
    this.keeper = keeper;
    this.proposer = proposer;
    this.fetcher = fetcher;
  }

  void onMetadataChange() {
    ClusterMetadata metadata = keeper.current();
    long epoch = metadata.topologyEpoch();
    if (epoch == moveEpoch) {
      return;
    }
    moveEpoch = epoch;
    fetch.cancel();
    fetch = () -> {};
    Member self = metadata.member(keeper.selfId());
    if (self != null && metadata.fetching().contains(self.hostId())) {
      List<Transfer> transfers = metadata.transfers(self);
      LOG.info("Fetching {} ranges for the move of epoch {}", transfers.size(), epoch);
      fetch = fetcher.fetch(epoch, transfers, () -> report(epoch));
    }
  }

  private void report(long epoch) {
    ClusterMetadata metadata = keeper.current();
    if (metadata.topologyEpoch() == epoch && metadata.fetching().contains(keeper.selfId())) {
      proposer.propose(
          new MetadataChange.Fetched(keeper.selfId(), epoch),
          Callback.of(changed -> {}, error -> loop.schedule(RETRY_DELAY, () -> report(epoch))));
    }
  }
}
