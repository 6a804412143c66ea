package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Loop;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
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
  private final Handover handover;
  private boolean draining;
  private long moveEpoch;
  private Cancellable fetch = () -> {};

  Mover(
      Loop loop,
      MetadataKeeper keeper,
      Proposer proposer,
      RangeFetcher fetcher,
      Handover handover) {
    this.handover = handover;
    this.loop = loop;
    this.keeper = keeper;
    this.proposer = proposer;
    this.fetcher = fetcher;
  }

  void onMetadataChange() {
    ClusterMetadata metadata = keeper.current();
    if (metadata.topologyEpoch() != moveEpoch) {
      follow(metadata);
    }
    if (!draining && isDraining()) {
      draining = true;
      LOG.info("This node's ranges have moved. It leaves once its hints are delivered.");
      handover.begin(() -> report(new MetadataChange.Drained(keeper.selfId()), this::isDraining));
    }
  }

  private void follow(ClusterMetadata metadata) {
    long epoch = metadata.topologyEpoch();
    moveEpoch = epoch;
    fetch.cancel();
    fetch = () -> {};
    Member self = metadata.member(keeper.selfId());
    if (self != null && metadata.fetching().contains(self.hostId())) {
      List<Transfer> transfers = metadata.transfers(self);
      LOG.info("Fetching {} ranges for the move of epoch {}", transfers.size(), epoch);
      fetch =
          fetcher.fetch(
              epoch,
              transfers,
              () ->
                  report(new MetadataChange.Fetched(self.hostId(), epoch), () -> isAwaited(epoch)));
    }
  }

  private boolean isAwaited(long epoch) {
    ClusterMetadata metadata = keeper.current();
    return metadata.topologyEpoch() == epoch && metadata.fetching().contains(keeper.selfId());
  }

  private boolean isDraining() {
    Member self = keeper.current().member(keeper.selfId());
    return self != null && self.state() == Member.State.DRAINING;
  }

  private void report(MetadataChange news, BooleanSupplier stillNews) {
    if (stillNews.getAsBoolean()) {
      Runnable retry = () -> report(news, stillNews);
      proposer.propose(
          news, Callback.of(changed -> {}, error -> loop.schedule(RETRY_DELAY, retry)));
    }
  }
}
