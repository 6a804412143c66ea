package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.cluster.RecentProposals.Decision;
import io.colonnade.node.internal.cluster.raft.ReplicatedLog;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.protocol.error.CqlException;
import java.util.function.Consumer;

/** Applies the log to the metadata, each proposal once. Confined to the metadata loop. */
final class MetadataMachine implements ReplicatedLog.Machine<Verdict> {
  private static final Verdict UNDECIDED = new Verdict.Undecided(null);

  private final MetadataKeeper keeper;
  private final Runnable groupListener;
  private final Consumer<RuntimeException> fatal;
  private boolean halted;

  MetadataMachine(MetadataKeeper keeper, Runnable groupListener, Consumer<RuntimeException> fatal) {
    this.keeper = keeper;
    this.groupListener = groupListener;
    this.fatal = fatal;
  }

  @Override
  public Verdict apply(long index, byte[] entry) {
    ClusterMetadata before = keeper.decided();
    if (halted || index <= before.epoch()) {
      // Replayed after a restart, or already learned from a peer.
      return UNDECIDED;
    }
    try {
      return decide(before, index, Proposal.CODEC.fromBytes(entry));
    } catch (FormatException e) {
      halt(e);
      return UNDECIDED;
    }
  }

  private Verdict decide(ClusterMetadata before, long index, Proposal proposal) {
    Decision earlier = before.recent().find(proposal.id());
    if (earlier != null) {
      return earlier.changed()
          ? new Verdict.Decided(earlier.epoch(), true, null)
          : new Verdict.Spent();
    }
    if (proposal.epoch() < before.recent().forgottenEpoch()) {
      return UNDECIDED;
    }
    Transition transition;
    CqlException error = null;
    try {
      transition = new Transition(before, index).apply(proposal.change());
    } catch (RuntimeException refusal) {
      transition = new Transition(before, index);
      error = CqlException.from(refusal);
    }
    Decision decision = new Decision(proposal.id(), index, transition.changed());
    keeper.adopt(transition.result(before.recent().with(decision)));
    return new Verdict.Decided(index, decision.changed(), error);
  }

  /** Metadata learned from a peer may be ahead of the log, which does no harm: it is committed. */
  @Override
  public byte[] snapshot() {
    if (halted) {
      throw new IllegalStateException("The metadata is behind the log");
    }
    return ClusterMetadata.CODEC.toBytes(keeper.decided());
  }

  @Override
  public void restore(byte[] snapshot) {
    try {
      keeper.adopt(ClusterMetadata.CODEC.fromBytes(snapshot));
    } catch (FormatException e) {
      halt(e);
    }
  }

  /** Skipping what cannot be read would leave this node with metadata that no other has. */
  private void halt(FormatException cause) {
    halted = true;
    fatal.accept(cause);
  }

  @Override
  public void onGroupChange() {
    groupListener.run();
  }
}
