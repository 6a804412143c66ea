package io.colonnade.node.internal.data;

/** The tokens from first to last, both included. It never wraps: it is empty if first is above. */
public record TokenRange(long first, long last) implements Scope {
  public static final TokenRange ALL = new TokenRange(Long.MIN_VALUE, Long.MAX_VALUE);

  public boolean isEmpty() {
    return first > last;
  }

  public boolean contains(long token) {
    return first <= token && token <= last;
  }

  /** The share of the whole ring, from 0 to 1. */
  public double fraction() {
    return ((double) last - (double) first + 1) / 0x1p64;
  }
}
