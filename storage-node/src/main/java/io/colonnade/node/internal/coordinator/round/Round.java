package io.colonnade.node.internal.coordinator.round;

import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.Peer;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.replica.Endpoint;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One step of an operation: it asks replicas, and decides once, when enough have answered or too
 * few still can. A replica that fails or lags is made up for by another, if one was left unasked. A
 * refusal for a stale epoch starts the operation over. Sets of replicas are masks, as in {@link
 * Plan}.
 */
public abstract class Round<R> extends Activity implements ReplyHandler<R> {
  private static final long PATIENCE_NANOS = Duration.ofMillis(50).toNanos();

  protected final Plan plan;
  private final Operation<?> operation;
  private final Dispatcher dispatcher;
  private long asked;
  private long answered;
  private long failed;
  private long lagging;
  private @Nullable Map<Member, Failure> failures;
  private long askedAtNanos;
  private boolean decided;
  private boolean superseded;

  protected Round(Operation<?> operation, Plan plan) {
    this.operation = operation;
    this.plan = plan;
    dispatcher = operation.dispatcher;
  }

  /** Sends this round's request to one replica, by {@link #send}. */
  protected abstract void ask(long replica);

  /** Takes a reply. Returns null to count it, or else why it does not count. */
  protected @Nullable Failure onAnswer(long replica, R reply) {
    return null;
  }

  /** Enough replicas have answered. */
  protected abstract void onQuorum();

  /** Too few replicas can still answer. */
  protected abstract void onDefeat(Defeat defeat);

  /** Whether the answers so far are enough. */
  protected boolean isComplete() {
    return plan.quorum().isMetBy(answered);
  }

  /** The live replicas that may stand in for those that fail or lag. */
  protected long spares() {
    return plan.alive() & plan.quorum().voters();
  }

  /** Some replicas are slow to answer. */
  protected void onLag() {}

  /** Every replica that was asked has answered or failed, and the operation did not start over. */
  protected void onEnd() {}

  /** Asks these replicas. The round may be decided before this returns. */
  public final void start(long replicas) {
    if (replicas == 0) {
      advance();
    } else {
      askAll(replicas);
    }
  }

  protected final long answered() {
    return answered;
  }

  /** Counts replicas as having answered, before the round starts. */
  protected final void credit(long replicas) {
    asked |= replicas;
    answered |= replicas;
  }

  /** Gives up now, without waiting for the rest. */
  protected final void concede() {
    if (!decided) {
      decided = true;
      onDefeat(defeat());
    }
  }

  protected final Defeat defeat() {
    return new Defeat(
        plan, answered, asked & ~answered & ~failed, failures == null ? Map.of() : failures);
  }

  /** Sends a request. This node's own replica is called directly. */
  protected final <Q, A extends R> void send(long replica, Endpoint<Q, A> endpoint, Q request) {
    if (replica == plan.self()) {
      endpoint.handler().handle(request, ownExchange());
      return;
    }
    @SuppressWarnings("unchecked") // A handler only consumes, so it takes any subtype of R.
    ReplyHandler<A> handler = (ReplyHandler<A>) this;
    dispatcher
        .messenger()
        .request(
            plan.member(replica),
            endpoint.verb(),
            request,
            plan.epoch(),
            operation.deadlineNanos(),
            handler);
  }

  /** The way for this node's own replica to answer. */
  protected final <A extends R> Exchange<A> ownExchange() {
    return new OwnExchange<>();
  }

  @Override
  public final void onReply(Peer from, R reply) {
    replied(plan.bitOf(from.hostId()), reply);
  }

  @Override
  public final void onFailure(Peer from, Failure failure) {
    failed(plan.bitOf(from.hostId()), failure);
  }

  @Override
  protected final long begunEpoch() {
    return operation.begunEpoch();
  }

  @Override
  protected final void onTick(long nowNanos) {
    if (nowNanos - operation.deadlineNanos() >= 0) {
      for (long rest = waitingFor(); rest != 0; rest &= rest - 1) {
        failed(Long.lowestOneBit(rest), Failure.TIMEOUT);
      }
    } else if (!decided && nowNanos - askedAtNanos > PATIENCE_NANOS && lagging != waitingFor()) {
      lagging = waitingFor();
      onLag();
      long spare = decided ? 0 : standIns(answered);
      if (spare != 0) {
        dispatcher.shun(plan, lagging);
        askAll(spare);
      }
    }
  }

  private long waitingFor() {
    return asked & ~answered & ~failed;
  }

  /** Asks this node last, so that the others are at work while it is. */
  private void askAll(long replicas) {
    asked |= replicas;
    for (long rest = replicas & ~plan.self(); rest != 0; rest &= rest - 1) {
      ask(Long.lowestOneBit(rest));
    }
    if ((replicas & plan.self()) != 0) {
      ask(plan.self());
    }
    if (waitingFor() != 0) {
      askedAtNanos = dispatcher.clock().nanoTime();
      dispatcher.track(this);
    }
  }

  private void replied(long replica, R reply) {
    if ((waitingFor() & replica) == 0) {
      return;
    }
    Failure objection = decided ? null : onAnswer(replica, reply);
    if (objection != null) {
      failed(replica, objection);
    } else {
      answered |= replica;
      advance();
    }
  }

  private void failed(long replica, Failure failure) {
    if ((waitingFor() & replica) == 0) {
      return;
    }
    failed |= replica;
    if (failures == null) {
      failures = new LinkedHashMap<>();
    }
    failures.put(plan.member(replica), failure);
    if (failure.kind() == Failure.Kind.STALE_EPOCH && !decided && !operation.isOverdue()) {
      decided = true;
      superseded = true;
      operation.start();
    }
    advance();
  }

  private void advance() {
    try {
      if (!decided) {
        decide();
      }
      if (decided && waitingFor() == 0) {
        dispatcher.forget(this);
        if (!superseded) {
          superseded = true;
          onEnd();
        }
      }
    } catch (RuntimeException e) {
      decided = true;
      if (waitingFor() == 0) {
        dispatcher.forget(this);
      }
      operation.abort(e);
    }
  }

  private void decide() {
    long hopeful = asked & ~failed;
    if (isComplete()) {
      decided = true;
      onQuorum();
    } else if (!plan.quorum().isMetBy(hopeful)) {
      long spare = operation.isOverdue() ? 0 : standIns(hopeful);
      if (plan.quorum().isMetBy(hopeful | spare)) {
        askAll(spare);
      } else if (waitingFor() == 0 || !isHarmless()) {
        concede();
      }
    }
  }

  /** Whether all failures so far were refusals, so that waiting may show that nothing was done. */
  private boolean isHarmless() {
    return failures != null
        && failures.values().stream().allMatch(f -> f.kind() == Failure.Kind.OVERLOADED);
  }

  private long standIns(long counted) {
    return dispatcher.complete(plan, counted, spares() & ~asked) & ~counted;
  }

  private final class OwnExchange<A extends R> implements Exchange<A> {
    @Override
    public UUID sender() {
      return dispatcher.cluster().selfId();
    }

    @Override
    public long epoch() {
      return plan.epoch();
    }

    @Override
    public Loop loop() {
      return dispatcher.loop();
    }

    @Override
    public void reply(A reply) {
      replied(plan.self(), reply);
    }

    @Override
    public void fail(Failure failure) {
      failed(plan.self(), failure);
    }
  }
}
