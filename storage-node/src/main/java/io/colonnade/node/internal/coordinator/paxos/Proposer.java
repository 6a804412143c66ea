package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.coordinator.read.Fetch;
import io.colonnade.node.internal.coordinator.round.Activity;
import io.colonnade.node.internal.coordinator.round.Defeat;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.round.Round;
import io.colonnade.node.internal.coordinator.write.Outcomes;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.replica.Requests.Prepare;
import io.colonnade.node.internal.replica.Requests.Propose;
import io.colonnade.node.internal.replica.Requests.Read;
import io.colonnade.node.internal.replica.layout.TableRead;
import io.colonnade.node.internal.replica.paxos.Ballot;
import io.colonnade.node.internal.replica.paxos.Promise;
import io.colonnade.node.internal.replica.paxos.Proposal;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gets steps that can share a round decided by Paxos, and leaves the commit to its caller.
 *
 * <p>A proposal goes out only after a quorum has promised while holding the last commit. Any later
 * quorum therefore reads all decided data: earlier commits from one of those, and the last from
 * whoever reports it. A step that changes nothing proposes that too, which rules out any update
 * that a minority may have accepted.
 *
 * <p>A proposal that fails may still be finished by another coordinator. The next prepare shows
 * from the lineage whether it was, so an update is neither applied twice nor wrongly disowned.
 */
final class Proposer extends Operation<Proposer.Decided> {
  private static final Failure PREEMPTED =
      new Failure(Failure.Kind.TIMEOUT, "had promised another coordinator's round");
  private static final long MIN_BACKOFF_NANOS = 500_000;
  private static final long MAX_BACKOFF_NANOS = 200_000_000;

  /**
   * Decided steps.
   *
   * @param plan the one that it was decided on
   * @param proposal what a quorum has accepted; null if another coordinator has committed it
   */
  record Decided(Ruling ruling, Plan plan, @Nullable Proposal proposal, long begunEpoch) {}

  private final Runnable onContention;
  private final List<SerialStep> steps;

  /** The first, which stands for all in what they share. */
  private final SerialStep step;

  /**
   * The updates of these steps that replicas may have accepted, by the ballot that proposed them.
   */
  private final Map<Ballot, Ruling> proposed = new LinkedHashMap<>();

  private final Activity presence = new Presence();
  private ReadCommand command;
  private boolean readsForMerging;
  private Ballot highest = Ballot.ZERO;
  private int contentions;
  private long attemptedAtNanos;

  Proposer(
      Dispatcher dispatcher,
      Runnable onContention,
      List<SerialStep> steps,
      Callback<Decided> callback) {
    super(dispatcher, callback);
    this.onContention = onContention;
    this.steps = steps;
    step = steps.get(0);
    // An earlier step's deletions may uncover data that a filter or a silent limit would leave out.
    ReadCommand first = step.command();
    command =
        steps.size() == 1
            ? first
            : first.withColumns(ColumnFilter.ALL).withLimits(first.limit(), ReadCommand.NO_LIMIT);
  }

  @Override
  protected void attempt() {
    dispatcher.track(presence);
    Plan plan = dispatcher.planner().plan(step.table(), step.key().token(), step.serialLevel());
    prepare(plan.requireAvailable(), null);
  }

  @Override
  protected void onFinish() {
    dispatcher.forget(presence);
  }

  @Override
  protected CqlException explain(CqlException error) {
    return proposed.isEmpty() ? error : Outcomes.inDoubt(error, step.serialLevel(), step.type());
  }

  /** Starts a round at a fresh ballot, after committing what is given. */
  private void prepare(Plan plan, @Nullable Proposal commit) {
    if (isOverdue()) {
      giveUp(new Defeat(plan, 0, 0, Map.of()));
      return;
    }
    attemptedAtNanos = dispatcher.clock().nanoTime();
    long nonce = dispatcher.loop().random().nextLong();
    highest = highest.next(plan.table().epoch(), dispatcher.clock().nowMicros(), nonce);
    Read read = new Read(plan.table().storageId(), command);
    new Preparing(plan, new Prepare(read, highest, commit)).begin();
  }

  private void onPromised(Plan plan, Ballot ballot, Promises promises) {
    Proposal last = promises.state().committed();
    Proposal unfinished = promises.state().unfinished();
    Ruling earlier = ownIn(last);
    if (earlier != null) {
      succeed(new Decided(earlier, plan, null, begunEpoch()));
    } else if (unfinished != null) {
      new Accepting(plan, unfinished.at(ballot), ownIn(unfinished)).begin();
    } else if (!promises.allHoldLastCommit()) {
      prepare(plan, last);
    } else if (!proposed.keySet().stream().allMatch(last::remembers)) {
      throw unknown(plan);
    } else if (!readsForMerging && !promises.dataAgrees()) {
      readsForMerging = true;
      command = Fetch.forMerging(command);
      prepare(plan, null);
    } else {
      long now = dispatcher.clock().nowMicros();
      Findings findings = promises.findings(command.reversed());
      propose(plan, ballot, last, Ruling.on(steps, findings, last.timestamp(), now));
    }
  }

  private void propose(Plan plan, Ballot ballot, Proposal last, @Nullable Ruling ruling) {
    if (ruling == null) {
      if (command.limit() == ReadCommand.NO_LIMIT) {
        throw CqlException.invalid(
            "A conditional write to %s would read more than %d MiB, which is the limit."
                .formatted(step.table(), TableRead.PARTITION_BYTES >> 20));
      }
      int limit = (int) Math.min(8L * command.limit(), ReadCommand.NO_LIMIT);
      command = command.withLimits(limit, ReadCommand.NO_LIMIT);
      prepare(plan, null);
    } else if (ruling.update() == null) {
      new Accepting(plan, last.followedByNothing(ballot), ruling).begin();
    } else {
      proposed.put(ballot, ruling);
      Proposal proposal = last.followedBy(ballot, ruling.timestamp(), ruling.update());
      new Accepting(plan, proposal, ruling).begin();
    }
  }

  /** The ruling of these steps that the proposal is or follows, or null. */
  private @Nullable Ruling ownIn(Proposal proposal) {
    for (Map.Entry<Ballot, Ruling> entry : proposed.entrySet()) {
      if (proposal.includes(entry.getKey())) {
        return entry.getValue();
      }
    }
    return null;
  }

  /** Waits for about as long as a few rounds take, so that the rival can finish one. */
  private void backOff() {
    onContention.run();
    contentions++;
    long roundNanos = Math.max(MIN_BACKOFF_NANOS, dispatcher.clock().nanoTime() - attemptedAtNanos);
    long mostNanos = Math.min(MAX_BACKOFF_NANOS, roundNanos * (2 + Math.min(contentions, 6)));
    dispatcher.loop().schedule(dispatcher.loop().random().nextLong(mostNanos), this::start);
  }

  private void giveUp(Defeat defeat) {
    if (step.decision() == null) {
      fail(defeat.asReadError());
    } else if (proposed.isEmpty() && defeat.isRefusal()) {
      fail(defeat.asOverload("Write to"));
    } else {
      String outcome = proposed.isEmpty() ? " It was not applied." : " It may have been applied.";
      String rivals =
          contentions == 0 ? "" : " It lost " + contentions + " rounds to other writes.";
      fail(defeat.asWriteError(step.type(), contentions, rivals + outcome));
    }
  }

  private CqlException unknown(Plan plan) {
    return new CqlException(
        new ErrorDetail.CasWriteUnknown(plan.level(), 0, plan.quorum().needed()),
        "A conditional write to %s was overtaken by many others. It may have been applied."
            .formatted(plan.table()));
  }

  /** A round that a higher ballot can beat. */
  private abstract class Voting<R> extends Round<R> {
    private boolean preempted;

    Voting(Plan plan) {
      super(Proposer.this, plan);
    }

    final void begin() {
      start(plan.alive() & plan.quorum().voters());
    }

    final @Nullable Failure objection(Ballot own, Ballot promised) {
      highest = highest.max(promised);
      preempted |= !promised.equals(own);
      return promised.equals(own) ? null : PREEMPTED;
    }

    @Override
    protected final void onLag() {
      if (preempted) {
        concede();
      }
    }

    @Override
    protected final void onDefeat(Defeat defeat) {
      if (preempted && !isOverdue()) {
        backOff();
      } else {
        giveUp(defeat);
      }
    }
  }

  private final class Preparing extends Voting<Promise> {
    private final Prepare request;
    private final Promises promises = new Promises();

    Preparing(Plan plan, Prepare request) {
      super(plan);
      this.request = request;
    }

    @Override
    protected void ask(long replica) {
      send(replica, dispatcher.replica().endpoints().prepare(), request);
    }

    @Override
    protected @Nullable Failure onAnswer(long replica, Promise promise) {
      Failure objection = objection(request.ballot(), promise.state().promised());
      if (objection == null) {
        promises.add(promise);
      }
      return objection;
    }

    @Override
    protected void onQuorum() {
      onPromised(plan, request.ballot(), promises);
    }
  }

  private final class Accepting extends Voting<Ballot> {
    private final Proposal proposal;

    /** Null if the proposal is another coordinator's, which has to be finished first. */
    private final @Nullable Ruling ruling;

    Accepting(Plan plan, Proposal proposal, @Nullable Ruling ruling) {
      super(plan);
      this.proposal = proposal;
      this.ruling = ruling;
    }

    @Override
    protected void ask(long replica) {
      Propose request = new Propose(plan.table().storageId(), step.key(), proposal);
      send(replica, dispatcher.replica().endpoints().accept(), request);
    }

    @Override
    protected @Nullable Failure onAnswer(long replica, Ballot promised) {
      return objection(proposal.ballot(), promised);
    }

    @Override
    protected void onQuorum() {
      if (ruling == null) {
        prepare(plan, proposal);
      } else {
        succeed(new Decided(ruling, plan, proposal, begunEpoch()));
      }
    }
  }

  /** Counts the operation as in flight also while it backs off. */
  private final class Presence extends Activity {
    @Override
    protected long begunEpoch() {
      return Proposer.this.begunEpoch();
    }

    @Override
    protected void onTick(long nowNanos) {}
  }
}
