package io.colonnade.node.internal.replica.paxos;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A candidate for a partition's next update.
 *
 * @param timestamp the update's, which the next must exceed whatever the clocks say
 * @param lineage the ballots at which the latest updates were first proposed, oldest first, ending
 *     with this one's. From it a proposer that lost track learns whether its update was decided.
 * @param update null if it changes nothing, and only serves to rule out earlier proposals
 */
public record Proposal(
    Ballot ballot, long timestamp, List<Ballot> lineage, @Nullable Partition update) {
  /** The last commit of a partition that has had none. */
  public static final Proposal NONE = new Proposal(Ballot.ZERO, 0, List.of(Ballot.ZERO), null);

  private static final int MAX_LINEAGE = 64;
  private static final long LINEAGE_MICROS = 10_000_000;

  /** A proposal of the update that follows this one. */
  public Proposal followedBy(Ballot newBallot, long newTimestamp, Partition newUpdate) {
    // One old entry stays, to show that no younger one is missing.
    int first = Math.max(0, lineage.size() + 1 - MAX_LINEAGE);
    while (first + 1 < lineage.size()
        && lineage.get(first + 1).micros() < newBallot.micros() - LINEAGE_MICROS) {
      first++;
    }
    List<Ballot> longer = new ArrayList<>(lineage.subList(first, lineage.size()));
    longer.add(newBallot);
    return new Proposal(newBallot, newTimestamp, longer, newUpdate);
  }

  /** A proposal that nothing follows this one yet. */
  public Proposal followedByNothing(Ballot newBallot) {
    return new Proposal(newBallot, timestamp, lineage, null);
  }

  /** The same update, proposed again. */
  public Proposal at(Ballot newBallot) {
    return new Proposal(newBallot, timestamp, lineage, update);
  }

  /** Whether this is, or follows, the update that was first proposed at {@code origin}. */
  public boolean includes(Ballot origin) {
    return lineage.contains(origin);
  }

  /** Whether the lineage reaches back far enough for {@link #includes} to be sure of a no. */
  public boolean remembers(Ballot origin) {
    return !lineage.get(0).isAbove(origin);
  }

  public Proposal max(Proposal other) {
    return other.ballot.isAbove(ballot) ? other : this;
  }

  public long weight() {
    return 32L * lineage.size() + (update == null ? 0 : update.weight());
  }

  public void writeTo(BinaryWriter out) {
    ballot.writeTo(out);
    out.writeVarLong(timestamp).writeList(lineage, Ballot::writeTo).writeBoolean(update != null);
    if (update != null) {
      update.writeTo(out);
    }
  }

  public static Proposal readFrom(BinaryReader in) {
    return new Proposal(
        Ballot.readFrom(in),
        in.readVarLong(),
        in.readList(Ballot::readFrom),
        in.readBoolean() ? Partition.readFrom(in) : null);
  }
}
