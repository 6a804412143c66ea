package io.colonnade.node.internal.coordinator;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.write.BacklogKey;
import io.colonnade.node.internal.coordinator.write.BatchLog;
import io.colonnade.node.internal.coordinator.write.BatchReplay;
import io.colonnade.node.internal.coordinator.write.HintReplay;
import io.colonnade.node.internal.coordinator.write.HintSpace;
import io.colonnade.node.internal.coordinator.write.Hints;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.List;

/** A node's coordinators, one for each event loop, and the replay of its hints and batches. */
public final class Coordinators {
  private final Replica replica;
  private final Tally tally = new Tally();
  private final HintSpace hintSpace;
  private final List<LoopCoordinator> coordinators = new ArrayList<>();

  /** Serves its verbs from now on. It reads the stored hints, so it is not for an event loop. */
  public Coordinators(
      Environment env,
      Cluster cluster,
      Messaging messaging,
      Replica replica,
      CoordinatorSettings settings) {
    this.replica = replica;
    hintSpace = new HintSpace(replica.store(), settings.maxHintBytes());
    BatchLog batchLog = new BatchLog(cluster, messaging, replica.writer());
    for (Loop loop : env.loops()) {
      Dispatcher dispatcher =
          new Dispatcher(
              loop, env.clock(), cluster, messaging.messenger(loop), replica, settings.timeout());
      Hints hints = hintsOn(dispatcher);
      coordinators.add(
          new LoopCoordinator(dispatcher, tally, hints, batchLog, settings.backgroundRepair()));
    }
  }

  /** Begins to replay hints and batches. The node must know its metadata by now. */
  public void start() {
    Dispatcher first = coordinators.get(0).dispatcher();
    new HintReplay(first, hintSpace).start();
    new BatchReplay(first, hintsOn(first)).start();
  }

  /** The coordinator of an event loop. */
  public Coordinator on(Loop loop) {
    return coordinators.get(loop.index());
  }

  /** A coordinator for an event loop that only reads this node's own replica. */
  public Coordinator ownStorage(Loop loop) {
    return new OwnStorage(replica, loop);
  }

  public Tally tally() {
    return tally;
  }

  /** The disk that hints take now. */
  public long hintBytes() {
    return hintSpace.usedBytes();
  }

  /**
   * Tells whether nothing that was first coordinated before {@code epoch} can still be sent from
   * this node: no such request is in flight, and no such hint or logged batch is stored. This node
   * must have reached the epoch. The callback runs on {@code loop}.
   */
  public void settled(Loop loop, long epoch, Callback<Boolean> callback) {
    // A request ends by storing hints, and a replay by starting requests, so both are seen twice.
    checkBacklog(loop, epoch, callback, () -> checkLoops(0, loop, epoch, callback));
  }

  /**
   * Commits an empty Paxos update on every replica of a partition, after finishing any that is in
   * progress. Then no replica's Paxos state holds data written before this call. Call it on {@code
   * loop}.
   */
  public void supersedePaxos(Loop loop, Table table, PartitionKey key, Callback<Nothing> callback) {
    coordinators.get(loop.index()).paxos().supersede(table, key, callback);
  }

  private Hints hintsOn(Dispatcher dispatcher) {
    return new Hints(
        dispatcher,
        hintSpace,
        tally.counter(Tally.Event.HINT_STORED),
        tally.counter(Tally.Event.HINT_DROPPED));
  }

  private void checkLoops(int index, Loop asker, long epoch, Callback<Boolean> callback) {
    if (index == coordinators.size()) {
      checkBacklog(asker, epoch, callback, () -> callback.onSuccess(true));
      return;
    }
    Dispatcher dispatcher = coordinators.get(index).dispatcher();
    dispatcher
        .loop()
        .execute(
            () -> {
              if (dispatcher.isBusyBefore(epoch)) {
                asker.execute(() -> callback.onSuccess(false));
              } else {
                checkLoops(index + 1, asker, epoch, callback);
              }
            });
  }

  /** Looks from within the writer, and so sees hints that were still in its queue. */
  private void checkBacklog(Loop asker, long epoch, Callback<Boolean> callback, Runnable ifClear) {
    replica
        .writer()
        .submit(
            asker,
            0,
            transaction -> BacklogKey.existsBefore(transaction, epoch),
            Callback.of(
                exists -> {
                  if (exists) {
                    callback.onSuccess(false);
                  } else {
                    ifClear.run();
                  }
                },
                callback::onFailure));
  }
}
