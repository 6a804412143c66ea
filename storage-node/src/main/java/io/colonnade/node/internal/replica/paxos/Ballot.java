package io.colonnade.node.internal.replica.paxos;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;

/**
 * Names one attempt to decide a partition's next update.
 *
 * @param era the table's epoch, as the proposer knew it. So a fence puts all ballots to come above
 *     all earlier ones, whatever the clocks say, and lets replicas forget those.
 * @param micros near the proposer's time, though nothing but progress depends on that
 * @param nonce random, so that no two attempts share a ballot, across restarts too
 */
public record Ballot(long era, long micros, long nonce) implements Comparable<Ballot> {
  public static final Ballot ZERO = new Ballot(0, 0, 0);

  /** A ballot above this one. */
  public Ballot next(long tableEpoch, long nowMicros, long newNonce) {
    return tableEpoch > era
        ? new Ballot(tableEpoch, nowMicros, newNonce)
        : new Ballot(era, Math.max(nowMicros, micros + 1), newNonce);
  }

  public boolean isAbove(Ballot other) {
    return compareTo(other) > 0;
  }

  public Ballot max(Ballot other) {
    return other.isAbove(this) ? other : this;
  }

  @Override
  public int compareTo(Ballot other) {
    if (era != other.era) {
      return Long.compare(era, other.era);
    }
    return micros != other.micros
        ? Long.compare(micros, other.micros)
        : Long.compare(nonce, other.nonce);
  }

  public void writeTo(BinaryWriter out) {
    out.writeVarLong(era).writeVarLong(micros).writeLong(nonce);
  }

  public static Ballot readFrom(BinaryReader in) {
    return new Ballot(in.readVarLong(), in.readVarLong(), in.readLong());
  }
}
