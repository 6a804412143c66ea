package io.colonnade.node.internal.coordinator.round;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.protocol.error.CqlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request with one outcome and one deadline, which it works towards in {@link Round}s. */
public abstract class Operation<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Operation.class);

  protected final Dispatcher dispatcher;
  private final Callback<T> callback;
  private final long begunEpoch;
  private final long deadlineNanos;
  private boolean finished;

  protected Operation(Dispatcher dispatcher, Callback<T> callback) {
    this(dispatcher, dispatcher.cluster().metadata().epoch(), callback);
  }

  /** For work that goes on with a request begun at an earlier epoch. */
  protected Operation(Dispatcher dispatcher, long begunEpoch, Callback<T> callback) {
    this.dispatcher = dispatcher;
    this.callback = callback;
    this.begunEpoch = begunEpoch;
    deadlineNanos = dispatcher.clock().nanoTime() + dispatcher.timeout().toNanos();
  }

  /** Plans on the newest metadata and starts a round. What it throws fails the operation. */
  protected abstract void attempt();

  /** Starts the operation, or starts it over. */
  public final void start() {
    try {
      attempt();
    } catch (RuntimeException e) {
      abort(e);
    }
  }

  public final long begunEpoch() {
    return begunEpoch;
  }

  public final long deadlineNanos() {
    return deadlineNanos;
  }

  public final boolean isOverdue() {
    return dispatcher.clock().nanoTime() - deadlineNanos >= 0;
  }

  public final boolean isFinished() {
    return finished;
  }

  protected final void succeed(T value) {
    if (!finished) {
      finished = true;
      onFinish();
      callback.onSuccess(value);
    }
  }

  protected final void fail(CqlException error) {
    if (!finished) {
      finished = true;
      onFinish();
      callback.onFailure(explain(error));
    }
  }

  /** The error to report in place of one that would mislead, given what has already been sent. */
  protected CqlException explain(CqlException error) {
    return error;
  }

  /** Called once, just before the callback. */
  protected void onFinish() {}

  final void abort(RuntimeException cause) {
    if (!(cause instanceof CqlException)) {
      LOG.error("A request failed unexpectedly.", cause);
    }
    fail(CqlException.from(cause));
  }
}
