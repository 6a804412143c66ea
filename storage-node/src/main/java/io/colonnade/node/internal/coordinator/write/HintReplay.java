package io.colonnade.node.internal.coordinator.write;

import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import java.time.Duration;

/** Sends hints once their replicas are back. */
public final class HintReplay extends Replay {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final HintSpace space;

  public HintReplay(Dispatcher dispatcher, HintSpace space) {
    super(dispatcher, BacklogKey.HINT);
    this.space = space;
  }

  public void start() {
    dispatcher.loop().every(PAUSE, this::runIfAny);
    dispatcher.cluster().addLivenessListener((member, alive) -> runIfAny());
  }

  @Override
  boolean isDue(BacklogKey key) {
    Member target = dispatcher.cluster().metadata().member(key.owner());
    return target == null || dispatcher.cluster().isAlive(target);
  }

  @Override
  void deliver(BacklogKey key, Mutation mutation, Callback<Nothing> callback) {
    new HintDelivery(dispatcher, key, mutation, callback).start();
  }

  @Override
  void onRemoved(long bytes) {
    space.release(bytes);
  }

  private void runIfAny() {
    if (space.usedBytes() > 0) {
      run();
    }
  }
}
