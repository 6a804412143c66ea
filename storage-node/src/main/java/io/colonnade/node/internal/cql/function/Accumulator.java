package io.colonnade.node.internal.cql.function;

import org.jspecify.annotations.Nullable;

/** The running state of one aggregate over one group of rows. */
public interface Accumulator {
  /** Takes in a value. Nulls are left out by the caller. */
  void add(byte[] value);

  byte @Nullable [] result();
}
