package io.colonnade.node.internal.coordinator.write;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.node.internal.storage.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** One loop's way to keep writes for replicas that missed them, until {@link Replay} sends them. */
public final class Hints {
  private final Dispatcher dispatcher;
  private final HintSpace space;
  private final Runnable onStored;
  private final Runnable onDropped;

  public Hints(Dispatcher dispatcher, HintSpace space, Runnable onStored, Runnable onDropped) {
    this.dispatcher = dispatcher;
    this.space = space;
    this.onStored = onStored;
    this.onDropped = onDropped;
  }

  boolean areOn() {
    return space.isOn();
  }

  /** Stores a hint for each target, and then tells whether they are on disk. */
  void store(List<UUID> targets, long begunEpoch, Write write, Consumer<Boolean> stored) {
    if (!areOn()) {
      stored.accept(false);
      return;
    }
    byte[] value = Write.LIST_CODEC.toBytes(List.of(write));
    List<byte[]> keys = new ArrayList<>();
    for (UUID target : targets) {
      long nonce = dispatcher.loop().random().nextLong();
      long now = dispatcher.clock().nowMicros();
      keys.add(new BacklogKey(BacklogKey.HINT, target, begunEpoch, now, nonce).bytes());
    }
    long bytes = (long) keys.size() * (keys.get(0).length + value.length);
    if (!space.reserve(bytes)) {
      finish(false, stored);
      return;
    }
    dispatcher
        .replica()
        .writer()
        .submit(
            dispatcher.loop(),
            value.length,
            transaction -> {
              keys.forEach(key -> transaction.put(Space.BACKLOG, key, value));
              return NOTHING;
            },
            Callback.of(
                done -> finish(true, stored),
                error -> {
                  space.release(bytes);
                  finish(false, stored);
                }));
  }

  private void finish(boolean success, Consumer<Boolean> stored) {
    (success ? onStored : onDropped).run();
    stored.accept(success);
  }
}
