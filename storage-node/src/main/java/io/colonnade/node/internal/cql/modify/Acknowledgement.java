package io.colonnade.node.internal.cql.modify;

import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Result;

/** Answers a write that has no result. */
record Acknowledgement(Execution execution) implements Callback<Nothing> {
  @Override
  public void onSuccess(Nothing nothing) {
    execution.onSuccess(Result.Done.INSTANCE);
  }

  @Override
  public void onFailure(CqlException error) {
    execution.onFailure(error);
  }
}
