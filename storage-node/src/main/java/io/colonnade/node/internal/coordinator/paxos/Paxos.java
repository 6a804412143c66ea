package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.coordinator.paxos.Contenders.Contender;
import io.colonnade.node.internal.coordinator.paxos.Proposer.Decided;
import io.colonnade.node.internal.coordinator.paxos.SerialStep.Verdict;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.write.Hints;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.WriteType;
import java.util.ArrayList;
import java.util.List;

/** Runs one loop's linearizable steps: in turn for each partition, decided and then committed. */
public final class Paxos {
  private final Dispatcher dispatcher;
  private final Hints hints;
  private final Runnable onContention;
  private final Contenders contenders = new Contenders();

  public Paxos(Dispatcher dispatcher, Hints hints, Runnable onContention) {
    this.dispatcher = dispatcher;
    this.hints = hints;
    this.onContention = onContention;
  }

  /** Takes a step, and commits its update if it has one. */
  public void take(SerialStep step, Callback<Verdict> callback) {
    Plan plan;
    try {
      plan = requireAvailable(step);
    } catch (CqlException e) {
      callback.onFailure(e);
      return;
    }
    if (!plan.isAlone()) {
      lineUp(step, callback);
      return;
    }
    new SoloStep(
            dispatcher,
            step,
            plan,
            Callback.of(
                verdict ->
                    verdict.ifPresentOrElse(
                        reached -> report(reached, callback), () -> lineUp(step, callback)),
                callback::onFailure))
        .start();
  }

  /**
   * Decides that nothing changes, and commits even that everywhere, to displace earlier updates. It
   * takes a quorum of each data center, since a quorum of all may miss what LOCAL_SERIAL decided.
   */
  public void supersede(Table table, PartitionKey key, Callback<Nothing> callback) {
    ReadCommand nothing = ReadCommand.of(key, List.of(), 0);
    SerialStep step =
        new SerialStep(
            table, nothing, null, Consistency.EACH_QUORUM, Consistency.ALL, WriteType.CAS);
    Callback<Decided> commit =
        Callback.of(
            decided -> new Committing(dispatcher, hints, step, decided, callback).start(),
            callback::onFailure);
    new Proposer(dispatcher, onContention, List.of(step), commit).start();
  }

  /** Throws Unavailable if either of the step's levels cannot be met. */
  public Plan requireAvailable(SerialStep step) {
    long token = step.key().token();
    Plan plan = dispatcher.planner().plan(step.table(), token, step.serialLevel());
    plan.requireAvailable();
    if (step.decision() != null && step.level() != Consistency.ANY) {
      dispatcher.planner().plan(step.table(), token, step.level()).requireAvailable();
    }
    return plan;
  }

  private void lineUp(SerialStep step, Callback<Verdict> callback) {
    Contenders.Key key = new Contenders.Key(step.table().id(), step.key());
    long deadline = dispatcher.clock().nanoTime() + dispatcher.timeout().toNanos();
    if (contenders.enter(key, new Contender(step, deadline, callback))) {
      nextTurn(key);
    }
  }

  private void nextTurn(Contenders.Key key) {
    List<Contender> turn = contenders.nextTurn(key);
    if (turn.isEmpty()) {
      return;
    }
    List<Contender> inTime = new ArrayList<>(turn.size());
    for (Contender contender : turn) {
      if (dispatcher.clock().nanoTime() - contender.deadlineNanos() < 0) {
        inTime.add(contender);
      } else {
        contender.callback().onFailure(waitedTooLong(contender.step()));
      }
    }
    if (inTime.isEmpty()) {
      endTurn(key);
      return;
    }
    Callback<Decided> outcome =
        Callback.of(
            decided -> onDecided(key, inTime, decided),
            error -> {
              endTurn(key);
              inTime.forEach(contender -> contender.callback().onFailure(error));
            });
    new Proposer(dispatcher, onContention, inTime.stream().map(Contender::step).toList(), outcome)
        .start();
  }

  /** The next turn need not wait for the commit: each replica gets the two in order. */
  private void endTurn(Contenders.Key key) {
    dispatcher.loop().execute(() -> nextTurn(key));
  }

  private void onDecided(Contenders.Key key, List<Contender> turn, Decided decided) {
    List<Verdict> verdicts = decided.ruling().verdicts();
    contenders.putBack(key, turn.subList(verdicts.size(), turn.size()));
    endTurn(key);
    Callback<Nothing> committed =
        Callback.of(
            nothing -> {
              for (int i = 0; i < verdicts.size(); i++) {
                report(verdicts.get(i), turn.get(i).callback());
              }
            },
            error -> turn.subList(0, verdicts.size()).forEach(c -> c.callback().onFailure(error)));
    if (decided.ruling().update() == null) {
      committed.onSuccess(Nothing.NOTHING);
    } else {
      new Committing(dispatcher, hints, turn.get(0).step(), decided, committed).start();
    }
  }

  private static void report(Verdict verdict, Callback<Verdict> callback) {
    CqlException error = verdict.error();
    if (error == null) {
      callback.onSuccess(verdict);
    } else {
      callback.onFailure(error);
    }
  }

  private static CqlException waitedTooLong(SerialStep step) {
    return CqlException.overloaded(
        "Too many conditional writes and serial reads wait for one partition of %s. Nothing was changed, so try again later."
            .formatted(step.table()));
  }
}
