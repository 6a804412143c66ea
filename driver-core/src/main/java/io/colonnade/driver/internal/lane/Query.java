package io.colonnade.driver.internal.lane;

import java.util.concurrent.CompletableFuture;

/** The thread-safe handle of one statement's text. */
public interface Query {
  String cql();

  /** A new, empty binder, sized after the last one. */
  Binder binder();

  /** The statement's markers, for which it is prepared now if it has not been. */
  CompletableFuture<RowLayout> variables();

  /** The columns of its result, as known when it is prepared. A write has none. */
  CompletableFuture<RowLayout> columns();
}
