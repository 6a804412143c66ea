package io.colonnade.node.internal.coordinator.paxos;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.coordinator.round.Defeat;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.write.Hints;
import io.colonnade.node.internal.coordinator.write.Outcomes;
import io.colonnade.node.internal.coordinator.write.WriteRound;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.Requests.Propose;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.node.internal.replica.paxos.Proposal;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.WriteType;
import java.util.List;

/** Takes a decided update to all replicas, and succeeds once the step's level has applied it. */
final class Committing extends Operation<Nothing> {
  private final Hints hints;
  private final SerialStep step;
  private final Proposer.Decided decided;
  private final Partition update;

  Committing(
      Dispatcher dispatcher,
      Hints hints,
      SerialStep step,
      Proposer.Decided decided,
      Callback<Nothing> callback) {
    super(dispatcher, decided.begunEpoch(), callback);
    this.hints = hints;
    this.step = step;
    this.decided = decided;
    Partition own = decided.ruling().update();
    update = own != null ? own : Partition.empty(step.key());
  }

  @Override
  protected void attempt() {
    Plan plan = dispatcher.planner().plan(step.table(), step.key().token(), step.level());
    if (plan.table().storageId() != decided.plan().table().storageId()) {
      // The table has been truncated since, which took the update with it.
      succeed(NOTHING);
      return;
    }
    new Commit(plan).start(plan.alive());
    if (step.level() == Consistency.ANY) {
      succeed(NOTHING);
    }
  }

  @Override
  protected CqlException explain(CqlException error) {
    return Outcomes.inDoubt(error, step.level(), errorType());
  }

  /** Clients know a failed commit from a failed Paxos round by its type. */
  private WriteType errorType() {
    return step.type() == WriteType.CAS ? WriteType.SIMPLE : step.type();
  }

  private final class Commit extends WriteRound {
    Commit(Plan plan) {
      super(Committing.this, plan, hints, update);
    }

    @Override
    protected void ask(long replica) {
      long tableId = plan.table().storageId();
      var endpoints = dispatcher.replica().endpoints();
      Proposal proposal = decided.proposal();
      if (proposal != null) {
        send(replica, endpoints.commit(), new Propose(tableId, step.key(), proposal));
      } else {
        send(replica, endpoints.write(), new Write(tableId, List.of(update)));
      }
    }

    @Override
    protected void onQuorum() {
      succeed(NOTHING);
    }

    @Override
    protected void onDefeat(Defeat defeat) {
      if (step.level() != Consistency.ANY) {
        fail(
            defeat.asWriteError(
                errorType(), 0, " Its outcome is decided: a read at SERIAL shows it."));
      }
    }
  }
}
