package io.colonnade.benchmarks.client;

import java.util.concurrent.CompletionStage;

/**
 * A connected driver. Results are the driver's own objects, handed back to it for reading, so that
 * this layer adds no object per row.
 */
public interface Client extends AutoCloseable {
  /** The keyspace of every workload. */
  String KEYSPACE = "bench";

  /** Executes CQL that has no values, and waits. */
  void execute(String cql);

  /** Prepares a statement, to be sent at the named consistency level. */
  Query prepare(String cql, String consistency);

  /** Reads each row of the result's current page, and returns their number. */
  int read(Object result, long key, RowCheck check);

  /** Whether the result's condition held. */
  boolean wasApplied(Object result);

  /** The driver's mapper, on tables that exist. */
  Entities entities();

  @Override
  void close();

  /** A prepared statement. */
  interface Query {
    CompletionStage<?> send(Object... values);

    Object sendAndWait(Object... values);
  }

  /** Reads every cell of a row, and throws if one is wrong. */
  interface RowCheck {
    void check(long key, int index, Cells cells);
  }
}
