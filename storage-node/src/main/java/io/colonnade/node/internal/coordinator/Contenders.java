package io.colonnade.node.internal.coordinator;

import io.colonnade.node.internal.data.PartitionKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executor;

/** Gives one loop's Paxos operations on a partition their turns, so that they do not duel. */
final class Contenders {
  /** A table's id outlasts its truncation. */
  record Key(UUID tableId, PartitionKey partition) {}

  private final Executor loop;

  /** For each partition at which an operation has its turn, those that wait. */
  private final Map<Key, Deque<Runnable>> queues = new HashMap<>();

  Contenders(Executor loop) {
    this.loop = loop;
  }

  /** Runs {@code turn} now or later. It must lead to one call of {@link #leave}. */
  void enter(Key key, Runnable turn) {
    Deque<Runnable> queue = queues.putIfAbsent(key, new ArrayDeque<>(0));
    if (queue == null) {
      turn.run();
    } else {
      queue.add(turn);
    }
  }

  void leave(Key key) {
    Deque<Runnable> queue = queues.remove(key);
    if (queue != null && !queue.isEmpty()) {
      queues.put(key, queue);
      loop.execute(queue.remove());
    }
  }
}
