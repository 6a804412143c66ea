package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.coordinator.paxos.SerialStep.Verdict;
import io.colonnade.node.internal.coordinator.round.Defeat;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.round.Round;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.replica.Answer;
import io.colonnade.node.internal.replica.paxos.Acceptor;
import io.colonnade.node.internal.replica.paxos.PaxosState;
import io.colonnade.node.internal.replica.writer.Transaction;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@link SerialStep} where this node is the only replica. It is then a quorum by itself, so
 * all of Paxos fits in one task of the writer, and one sync. The result is empty if the step was
 * not taken and needs a {@link Proposer} after all.
 */
final class SoloStep extends Operation<Optional<Verdict>> {
  private static final long TASK_BYTES = 1024;
  private static final Failure MOVED =
      new Failure(Failure.Kind.TIMEOUT, "began to hand the partition over");

  private final SerialStep step;
  private final Plan plan;
  private final long nonce;

  SoloStep(
      Dispatcher dispatcher, SerialStep step, Plan plan, Callback<Optional<Verdict>> callback) {
    super(dispatcher, callback);
    this.step = step;
    this.plan = plan;
    nonce = dispatcher.loop().random().nextLong();
  }

  @Override
  protected void attempt() {
    new InWriter().start(plan.self());
  }

  private Optional<Verdict> take(Transaction transaction) {
    long tableId = plan.table().storageId();
    if (Answer.currentTable(dispatcher.cluster().metadata(), tableId, plan.epoch()) == null) {
      return Optional.empty();
    }
    Acceptor acceptor = dispatcher.replica().acceptor(transaction, plan.table(), step.key());
    PaxosState state = acceptor.state();
    if (state.unfinished() != null) {
      return Optional.empty();
    }
    long now = dispatcher.clock().nowMicros();
    Verdict verdict = step.judge(acceptor.read(step.command()), state.committed().timestamp(), now);
    if (verdict != null && verdict.update() != null) {
      acceptor.commitAlone(
          state.promised().next(plan.table().epoch(), now, nonce),
          verdict.timestamp(),
          verdict.update());
    }
    return Optional.ofNullable(verdict);
  }

  private final class InWriter extends Round<Optional<Verdict>> {
    private Optional<Verdict> result = Optional.empty();

    InWriter() {
      super(SoloStep.this, SoloStep.this.plan);
    }

    @Override
    protected void ask(long replica) {
      Exchange<Optional<Verdict>> exchange = ownExchange();
      Callback<Optional<Verdict>> done =
          Callback.of(exchange::reply, error -> exchange.fail(Answer.toFailure(error)));
      dispatcher
          .replica()
          .writer()
          .submit(dispatcher.loop(), TASK_BYTES, SoloStep.this::take, done);
    }

    /** A newcomer that has begun to copy the partition may have missed this commit. */
    @Override
    protected @Nullable Failure onAnswer(long replica, Optional<Verdict> verdict) {
      result = verdict;
      boolean moved =
          verdict.isPresent() && dispatcher.cluster().metadata().topologyEpoch() > plan.epoch();
      return moved ? MOVED : null;
    }

    @Override
    protected void onQuorum() {
      succeed(result);
    }

    @Override
    protected void onDefeat(Defeat defeat) {
      if (step.decision() == null) {
        fail(defeat.asReadError());
      } else {
        fail(defeat.isRefusal() ? defeat.asOverload("Write to") : defeat.asWriteError(step.type()));
      }
    }
  }
}
