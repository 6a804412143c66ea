package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.message.Columns;

/** A statement that has been checked and planned. It is immutable, and shared by all loops. */
public interface Statement {
  /** Its bind markers, in order. Bound values are checked against these before it runs. */
  default Columns variables() {
    return Columns.NONE;
  }

  /** The marker that gives each partition key column, or none unless markers give them all. */
  default int[] partitionKeyIndexes() {
    return new int[0];
  }

  /** Whether this marker is a list that may hold nulls, as the one after IN in a condition may. */
  default boolean admitsNullElements(int marker) {
    return false;
  }

  /** The columns that it returns, if they are the same every time. */
  default Columns resultColumns() {
    return Columns.NONE;
  }

  /** Whether the plan still holds. One that does not is dropped, and its clients prepare again. */
  default boolean isCurrent(Schema schema) {
    return true;
  }

  /** Throws unless the role may run it. This is called on every run, if authentication is on. */
  void authorize(Access access);

  /**
   * Runs it. It either throws a {@link CqlException}, or completes the execution exactly once on
   * the client's loop.
   */
  void execute(Execution execution);
}
