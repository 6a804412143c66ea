package io.colonnade.node.internal.cluster;

/** The tokens from {@code first} through {@code last}, both included. It never wraps. */
public record TokenRange(long first, long last) {
  public boolean contains(long token) {
    return first <= token && token <= last;
  }

  /** The share of the whole ring, from 0 to 1. */
  public double fraction() {
    return ((double) last - (double) first + 1) / 0x1p64;
  }
}
