package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;

/**
 * When something was written or deleted, and until when it lives. The greater stamp wins a merge.
 *
 * @param timestamp the write time, by convention in microseconds
 * @param ttl the time to live in seconds, 0 for none, or -1 for a deletion
 * @param seconds when it was deleted or will expire, since 1970; 0 if neither
 */
public record Stamp(long timestamp, int ttl, long seconds) implements Comparable<Stamp> {
  private static final int DELETED = -1;

  /** No write and no deletion. It loses to every other stamp, hides nothing, and is not live. */
  public static final Stamp NONE = new Stamp(Long.MIN_VALUE, DELETED, 0);

  /** The stamp of a write, which expires unless {@code ttl} is 0. */
  public static Stamp write(long timestamp, int ttl, long nowSeconds) {
    return new Stamp(timestamp, ttl, ttl == 0 ? 0 : nowSeconds + ttl);
  }

  public static Stamp deletion(long timestamp, long nowSeconds) {
    return new Stamp(timestamp, DELETED, nowSeconds);
  }

  public boolean isNone() {
    return timestamp == Long.MIN_VALUE;
  }

  public boolean isDeletion() {
    return ttl == DELETED;
  }

  public boolean isExpiring() {
    return ttl > 0;
  }

  public boolean isLive(long nowSeconds) {
    return ttl == 0 || (ttl > 0 && nowSeconds < seconds);
  }

  /** Whether this deletion hides what has the other stamp. */
  public boolean hides(Stamp other) {
    return other.timestamp <= timestamp;
  }

  public Stamp max(Stamp other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** This stamp, or {@link #NONE} if the deletion hides it. */
  Stamp under(Stamp deletion) {
    return deletion.hides(this) ? NONE : this;
  }

  /** By timestamp; then deletion over expiring over plain; then the later end; the smaller TTL. */
  @Override
  public int compareTo(Stamp other) {
    if (timestamp != other.timestamp) {
      return Long.compare(timestamp, other.timestamp);
    }
    if (rank() != other.rank()) {
      return Integer.compare(rank(), other.rank());
    }
    return seconds != other.seconds
        ? Long.compare(seconds, other.seconds)
        : Integer.compare(other.ttl, ttl);
  }

  private int rank() {
    return isDeletion() ? 2 : isExpiring() ? 1 : 0;
  }

  public void writeTo(BinaryWriter out) {
    out.writeLong(timestamp).writeVarInt(ttl + 1);
    if (ttl != 0) {
      out.writeSignedVarLong(seconds);
    }
  }

  public static Stamp readFrom(BinaryReader in) {
    long timestamp = in.readLong();
    int ttl = in.readVarInt() - 1;
    return new Stamp(timestamp, ttl, ttl == 0 ? 0 : in.readSignedVarLong());
  }
}
