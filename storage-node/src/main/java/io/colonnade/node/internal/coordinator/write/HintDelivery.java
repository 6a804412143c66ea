package io.colonnade.node.internal.coordinator.write;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.coordinator.round.Defeat;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.round.Round;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.WriteType;
import java.util.List;

/**
 * Sends a hint to its replica. It may be the only copy of a write at ANY, so while the range moves,
 * or once the replica has lost it, the hint goes to all replicas.
 */
final class HintDelivery extends Operation<Nothing> {
  private final BacklogKey key;
  private final Mutation mutation;

  HintDelivery(
      Dispatcher dispatcher, BacklogKey key, Mutation mutation, Callback<Nothing> callback) {
    super(dispatcher, key.epoch(), callback);
    this.key = key;
    this.mutation = mutation;
  }

  @Override
  protected void attempt() {
    long token = mutation.update().key().token();
    if (dispatcher.cluster().metadata().schema().tableByStorageId(tableId()) == null) {
      succeed(NOTHING);
      return;
    }
    Plan plan = dispatcher.planner().plan(mutation.table(), token, Consistency.ALL);
    long target = plan.bitOf(key.owner());
    boolean moving = plan.quorum().rest() != null;
    plan = plan.needingAllOf(target != 0 && !moving ? target : plan.everyone());
    new Deliver(plan.requireAvailable()).start(plan.alive());
  }

  private long tableId() {
    return mutation.table().storageId();
  }

  private final class Deliver extends Round<Nothing> {
    private final Write write = new Write(tableId(), List.of(mutation.update()));

    Deliver(Plan plan) {
      super(HintDelivery.this, plan);
    }

    @Override
    protected void ask(long replica) {
      send(replica, dispatcher.replica().endpoints().write(), write);
    }

    @Override
    protected void onQuorum() {
      succeed(NOTHING);
    }

    @Override
    protected void onDefeat(Defeat defeat) {
      fail(defeat.asWriteError(WriteType.SIMPLE));
    }
  }
}
