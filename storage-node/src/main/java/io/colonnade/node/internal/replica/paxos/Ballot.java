package io.colonnade.node.internal.replica.paxos;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;

/**
 * Names one attempt to decide a partition's next update.
 *
 * @param micros near the proposer's time, though nothing but progress depends on that
 * @param nonce random, so that no two attempts share a ballot, across restarts too
 */
public record Ballot(long micros, long nonce) implements Comparable<Ballot> {
  public static final Ballot ZERO = new Ballot(0, 0);

  /** A ballot above this one. */
  public Ballot next(long nowMicros, long newNonce) {
    return new Ballot(Math.max(nowMicros, micros + 1), newNonce);
  }

  public boolean isAbove(Ballot other) {
    return compareTo(other) > 0;
  }

  public Ballot max(Ballot other) {
    return other.isAbove(this) ? other : this;
  }

  @Override
  public int compareTo(Ballot other) {
    return micros != other.micros
        ? Long.compare(micros, other.micros)
        : Long.compare(nonce, other.nonce);
  }

  public void writeTo(BinaryWriter out) {
    out.writeVarLong(micros).writeLong(nonce);
  }

  public static Ballot readFrom(BinaryReader in) {
    return new Ballot(in.readVarLong(), in.readLong());
  }
}
