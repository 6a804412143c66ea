package io.colonnade.node.internal.replica.paxos;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import org.jspecify.annotations.Nullable;

/**
 * What one replica, or several together, know of a partition's Paxos. It only grows, by {@link
 * #merge}, until it is forgotten whole.
 *
 * @param promised no lower ballot will be accepted
 * @param accepted the highest proposal accepted since the last commit, or null
 * @param committed the last commit. Its update is kept for replicas that missed it.
 */
public record PaxosState(Ballot promised, @Nullable Proposal accepted, Proposal committed) {
  public static final PaxosState NONE = new PaxosState(Ballot.ZERO, null, Proposal.NONE);
  public static final Codec<PaxosState> CODEC = Codec.of(PaxosState::writeTo, PaxosState::readFrom);

  static PaxosState promising(Ballot ballot) {
    return new PaxosState(ballot, null, Proposal.NONE);
  }

  static PaxosState accepting(Proposal proposal) {
    return new PaxosState(proposal.ballot(), proposal, Proposal.NONE);
  }

  static PaxosState committing(Proposal proposal) {
    return new PaxosState(proposal.ballot(), null, proposal);
  }

  public PaxosState merge(PaxosState other) {
    Proposal commit = committed.max(other.committed);
    Proposal highest =
        accepted == null
            ? other.accepted
            : other.accepted == null ? accepted : accepted.max(other.accepted);
    boolean open = highest != null && highest.ballot().isAbove(commit.ballot());
    return new PaxosState(promised.max(other.promised), open ? highest : null, commit);
  }

  /** The update that may have been decided but is not known to be committed, or null. */
  public @Nullable Proposal unfinished() {
    return accepted != null && accepted.update() != null ? accepted : null;
  }

  /** Whether it holds table data, which could be written again. */
  public boolean holdsUpdate() {
    return unfinished() != null || committed.update() != null;
  }

  private void writeTo(BinaryWriter out) {
    promised.writeTo(out);
    out.writeBoolean(accepted != null);
    if (accepted != null) {
      accepted.writeTo(out);
    }
    committed.writeTo(out);
  }

  private static PaxosState readFrom(BinaryReader in) {
    return new PaxosState(
        Ballot.readFrom(in),
        in.readBoolean() ? Proposal.readFrom(in) : null,
        Proposal.readFrom(in));
  }
}
