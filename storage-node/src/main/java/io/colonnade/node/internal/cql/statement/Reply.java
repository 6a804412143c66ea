package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.protocol.message.Result;

/** Hears the outcome of a request, exactly once and on the client's loop. */
public interface Reply extends Callback<Result> {
  /** Adds a warning to the outcome that is still to come. */
  void warn(String warning);
}
