package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.cql.function.Generator;
import org.jspecify.annotations.Nullable;

/** What terms are evaluated against: the bound values and, in a selection, a row or a group. */
public final class Inputs {
  private static final byte[][] NOTHING = {};

  private final byte[] @Nullable [] values;
  private final Generator generator;
  private final long nowSeconds;
  private @Nullable RowView row;
  private byte[] @Nullable [] aggregates = NOTHING;

  public Inputs(byte[] @Nullable [] values, Generator generator, long nowSeconds) {
    this.values = values;
    this.generator = generator;
    this.nowSeconds = nowSeconds;
  }

  public byte @Nullable [] value(int marker) {
    return values[marker];
  }

  public Generator generator() {
    return generator;
  }

  public long nowSeconds() {
    return nowSeconds;
  }

  /** Sets the row that columns are read from. With none, they are all null. */
  public void moveTo(@Nullable RowView newRow) {
    row = newRow;
  }

  /** Sets the results of the statement's aggregates, for the group that has just ended. */
  public void setAggregates(byte[] @Nullable [] results) {
    aggregates = results;
  }

  @Nullable RowView row() {
    return row;
  }

  byte @Nullable [] aggregate(int index) {
    return aggregates[index];
  }
}
