package io.colonnade.node.internal.coordinator;

import io.colonnade.node.internal.coordinator.read.Fetch;
import io.colonnade.node.internal.coordinator.read.Reading;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.WriteType;
import java.util.List;

/**
 * Shows what this node's replica holds, whatever the level. It asks no other, and mends nothing.
 */
final class OwnStorage implements Coordinator {
  private final Replica replica;
  private final Loop loop;

  OwnStorage(Replica replica, Loop loop) {
    this.replica = replica;
    this.loop = loop;
  }

  @Override
  public void read(
      Table table, ReadCommand command, Consistency level, Callback<ReadResult> callback) {
    new Reading(
            command,
            (part, done) ->
                replica.inReadPool(
                    loop,
                    () -> new Fetch.Result(replica.read(table, part), Long.MAX_VALUE, false),
                    done),
            callback)
        .start();
  }

  @Override
  public void write(
      List<Mutation> mutations, WriteType type, Consistency level, Callback<Nothing> callback) {
    refuse(callback);
  }

  @Override
  public void compareAndSet(
      Table table,
      ReadCommand command,
      Decision decision,
      Consistency serialLevel,
      Consistency level,
      Callback<Outcome> callback) {
    refuse(callback);
  }

  @Override
  public void count(List<Mutation> changes, Consistency level, Callback<Nothing> callback) {
    refuse(callback);
  }

  private static void refuse(Callback<?> callback) {
    callback.onFailure(CqlException.invalid("One node's own storage can only be read."));
  }
}
