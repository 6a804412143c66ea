package io.colonnade.node.internal.coordinator.write;

import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.WriteType;

/** Finishes logged batches that their coordinators have not removed in time. */
public final class BatchReplay extends Replay {
  private final Hints hints;

  public BatchReplay(Dispatcher dispatcher, Hints hints) {
    super(dispatcher, BacklogKey.BATCH);
    this.hints = hints;
  }

  public void start() {
    dispatcher.loop().every(dispatcher.timeout(), this::run);
  }

  /** Writing a batch twice does no harm, so one from a clock that is ahead is due as well. */
  @Override
  boolean isDue(BacklogKey key) {
    long ageMicros = Math.abs(dispatcher.clock().nowMicros() - key.micros());
    return ageMicros > dispatcher.timeout().toNanos() / 1000;
  }

  @Override
  void deliver(BacklogKey key, Mutation mutation, Callback<Nothing> callback) {
    Writing.Terms terms = new Writing.Terms(Consistency.ONE, WriteType.BATCH, key.epoch());
    new Writing(dispatcher, hints, mutation, terms, callback).start();
  }
}
