package io.colonnade.node.internal.coordinator;

import io.colonnade.node.internal.coordinator.Proposer.Decided;
import io.colonnade.node.internal.coordinator.SerialStep.Verdict;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import java.util.function.Predicate;

/** Runs one loop's linearizable steps: in turn for each partition, decided and then committed. */
final class Paxos {
  private final Dispatcher dispatcher;
  private final Hints hints;
  private final Tally tally;
  private final Contenders contenders;

  Paxos(Dispatcher dispatcher, Hints hints, Tally tally) {
    this.dispatcher = dispatcher;
    this.hints = hints;
    this.tally = tally;
    contenders = new Contenders(dispatcher.loop());
  }

  /** Takes a step, and commits its update if it has one. */
  void take(SerialStep step, Callback<Verdict> callback) {
    Plan plan;
    try {
      plan = requireAvailable(step);
    } catch (CqlException e) {
      callback.onFailure(e);
      return;
    }
    Runnable inRounds = () -> propose(step, d -> d.verdict().update() != null, callback);
    if (plan.isAlone()) {
      new SoloStep(
              dispatcher,
              step,
              plan,
              Callback.of(
                  verdict -> verdict.ifPresentOrElse(callback::onSuccess, inRounds),
                  callback::onFailure))
          .start();
    } else {
      inRounds.run();
    }
  }

  /** Takes a step that changes nothing, and commits even that, to displace earlier updates. */
  void supersede(SerialStep step, Callback<Verdict> callback) {
    propose(step, decided -> true, callback);
  }

  /** Throws Unavailable if either of the step's levels cannot be met. */
  Plan requireAvailable(SerialStep step) {
    long token = step.key().token();
    Plan plan = dispatcher.planner().plan(step.table(), token, step.serialLevel());
    plan.requireAvailable();
    if (step.decision() != null && step.level() != Consistency.ANY) {
      dispatcher.planner().plan(step.table(), token, step.level()).requireAvailable();
    }
    return plan;
  }

  /** The next in line starts once this commit is sent: each replica gets them in that order. */
  private void propose(SerialStep step, Predicate<Decided> commits, Callback<Verdict> callback) {
    Contenders.Key key = new Contenders.Key(step.table().id(), step.key());
    long begunEpoch = dispatcher.cluster().metadata().epoch();
    Callback<Decided> commit =
        Callback.of(
            decided -> {
              contenders.leave(key);
              if (!commits.test(decided)) {
                callback.onSuccess(decided.verdict());
                return;
              }
              new Committing(
                      dispatcher,
                      begunEpoch,
                      hints,
                      step,
                      decided,
                      Callback.of(
                          nothing -> callback.onSuccess(decided.verdict()), callback::onFailure))
                  .start();
            },
            error -> {
              contenders.leave(key);
              callback.onFailure(error);
            });
    contenders.enter(key, new Proposer(dispatcher, tally, step, commit)::start);
  }
}
