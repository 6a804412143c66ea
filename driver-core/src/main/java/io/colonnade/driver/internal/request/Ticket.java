package io.colonnade.driver.internal.request;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.RequestEvent;
import io.colonnade.driver.RequestListener;
import io.colonnade.driver.internal.cluster.Host;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.cql.Traits;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A request as its caller and its dispatcher see it: a future that holds room in the session until
 * it ends, once, by its deadline. Once {@link #start} returns, only its loop touches its fields.
 */
abstract class Ticket<T> extends GuardedFuture<T> {
  /** Covers the parameters around the statements and values. */
  private static final int OVERHEAD_BYTES = 96;

  private enum State {
    OFFERED,
    LIVE,
    ENDED
  }

  final Dispatcher dispatcher;
  final Parameters parameters;
  final long deadlineNanos;

  @Nullable Ticket<?> next;
  @Nullable Ticket<?> previous;

  private @Nullable Payload payload;
  private @Nullable RequestListener listener;
  private @Nullable Executor callbackExecutor;
  private State state = State.OFFERED;
  private int admittedBytes;

  Ticket(Dispatcher dispatcher, Payload payload, Parameters parameters) {
    this.dispatcher = dispatcher;
    this.payload = payload;
    this.parameters = parameters;
    this.deadlineNanos = System.nanoTime() + parameters.timeoutNanos();
  }

  /** Takes the first step, on the loop. */
  abstract void proceed();

  /** Takes the first step on the caller's thread, if it can. Returns whether it did. */
  abstract boolean sendFromCaller();

  /** When {@link #onWake} is next due. */
  abstract long wakeAtNanos();

  abstract void onWake(long nowNanos);

  abstract int attempts();

  abstract @Nullable Host lastHost();

  /** Runs on the caller's thread, and may block there if the caller is going to wait anyway. */
  final void start(@Nullable RequestListener endListener, @Nullable Executor executor) {
    listener = endListener;
    callbackExecutor = executor;
    try {
      admittedBytes = checkedSize();
      dispatcher.runner().admission().enter(admittedBytes, deadlineNanos);
    } catch (ColonnadeException refused) {
      report(refused);
      completeExceptionally(refused);
      return;
    }
    if (!(Blocking.callerWaitsAtOnce() && dispatcher.hasNoOffers() && sendFromCaller())) {
      dispatcher.offer(this);
    }
  }

  /** Starts whatever the session's limits, even while it is closing. */
  final void startUnbounded() {
    dispatcher.runner().admission().force(1, 0);
    dispatcher.offer(this);
  }

  final void begin() {
    state = State.LIVE;
    if (!endIfAbandoned()) {
      proceed();
    }
  }

  /** Stands for {@link #begin} after {@link #sendFromCaller}. */
  public final void whenSentFromCaller() {
    dispatcher.track(this);
    state = State.LIVE;
    if (isDone()) {
      dispatcher.loop().execute(this::endIfAbandoned);
    }
  }

  final void wake(long nowNanos) {
    if (!endIfAbandoned()) {
      onWake(nowNanos);
    }
  }

  @Override
  public final boolean cancel(boolean mayInterruptIfRunning) {
    boolean cancelled = super.cancel(mayInterruptIfRunning);
    if (cancelled) {
      dispatcher.execute(this::endIfAbandoned);
    }
    return cancelled;
  }

  /** Whether it has ended, or its caller has completed the future. */
  public final boolean isAbandoned() {
    return state == State.ENDED || isDone();
  }

  /** Returns whether there is nothing more to do. */
  final boolean endIfAbandoned() {
    if (state == State.LIVE && isDone()) {
      end(new CancellationException("The caller gave the request up."));
    }
    return state != State.LIVE;
  }

  /**
   * What it sends. It is let go at the end, since callers keep futures and connections keep late
   * requests.
   */
  final Payload payload() {
    return requireNonNull(payload);
  }

  /** Takes account of values that were bound after admission, and returns the size. */
  final int updateSize() {
    int bytes = checkedSize();
    if (bytes != admittedBytes) {
      dispatcher.runner().admission().force(0, bytes - admittedBytes);
      admittedBytes = bytes;
    }
    return bytes;
  }

  final void succeed(T value) {
    if (end(null)) {
      if (callbackExecutor == null) {
        complete(value);
      } else {
        handOver(callbackExecutor, () -> complete(value));
      }
    }
  }

  final void fail(Throwable failure) {
    if (end(failure)) {
      if (callbackExecutor == null) {
        completeExceptionally(failure);
      } else {
        handOver(callbackExecutor, () -> completeExceptionally(failure));
      }
    }
  }

  private boolean end(@Nullable Throwable failure) {
    if (state != State.LIVE) {
      return false;
    }
    state = State.ENDED;
    dispatcher.untrack(this);
    dispatcher.runner().admission().leave(admittedBytes);
    report(failure);
    payload = null;
    return true;
  }

  private int checkedSize() {
    byte[] pagingState = parameters.pagingState();
    long size = payload().size() + OVERHEAD_BYTES + (pagingState == null ? 0 : pagingState.length);
    int limit = dispatcher.runner().settings().limits().requestBytes();
    if (size > limit) {
      throw new InvalidQueryException(
          "The request has "
              + size
              + " bytes, which is over the limit of "
              + limit
              + ". Nothing was sent. Split it, keep large values in an object store, or raise maxRequestBytes along with the server's limit.");
    }
    return (int) size;
  }

  private void report(@Nullable Throwable failure) {
    if (listener != null) {
      listener.onEnd(
          new RequestEvent(
              payload().describe(),
              payload().table(),
              payload().kind() != Traits.Kind.READ,
              parameters.consistency(),
              Duration.ofNanos(System.nanoTime() - deadlineNanos + parameters.timeoutNanos()),
              attempts(),
              Optional.ofNullable(lastHost()).map(Host::info),
              Optional.ofNullable(failure)));
    }
  }
}
