package io.colonnade.driver.internal.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.colonnade.driver.Idempotence;
import io.colonnade.driver.RetryPolicy;
import io.colonnade.driver.internal.cluster.Host;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.driver.internal.connection.Exchange;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.driver.internal.result.Served;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Drives one request through its attempts. It is itself the exchange of each attempt in turn, so a
 * request that succeeds at once needs no other state. But for {@link #sendFromCaller}, it runs on
 * its loop only.
 */
final class Request<T> extends Ticket<T> implements Exchange {
  private static final Set<Host> NONE_TRIED = Collections.emptySet();

  private final Function<RowPage, T> reader;
  private long wakeAtNanos = deadlineNanos;
  private int attempts;

  /** How many attempts are waiting for a node to learn the statement again. */
  private int preparing;

  /** Where this object's own attempt has gone, or went last. */
  private @Nullable Host host;

  private boolean underWay;
  private boolean written;

  /** Set once an answer has been taken, while the cluster catches up with it. */
  private boolean answered;

  private @Nullable Speculation speculation;
  private @Nullable History history;

  Request(
      Dispatcher dispatcher, Payload payload, Parameters parameters, Function<RowPage, T> reader) {
    super(dispatcher, payload, parameters);
    this.reader = reader;
  }

  @Override
  void proceed() {
    try {
      CqlQuery unprepared = payload().resolve();
      if (unprepared != null) {
        after(
            unprepared.prepareFor(parameters),
            preparation -> {
              payload().adopt(unprepared, preparation);
              proceed();
            });
        return;
      }
      updateSize();
      long holdNanos = holdNanos();
      if (holdNanos > 0) {
        dispatcher.loop().schedule(() -> step(this::route), holdNanos, TimeUnit.NANOSECONDS);
      } else {
        route();
      }
    } catch (RuntimeException | Error e) {
      abort(e);
    }
  }

  /** Whatever needs the loop before the answer comes, a timer or a user's policy, is left to it. */
  @Override
  boolean sendFromCaller() {
    if (dispatcher.runner().settings().speculationNanos() > 0
        || dispatcher.routing().hasPolicy()
        || deadlineNanos - System.nanoTime() < 2 * Connection.MAX_UNNOTICED_NANOS) {
      return false;
    }
    Host chosen = chooseIfReady();
    Connection connection = chosen == null ? null : dispatcher.routing().connection(chosen);
    if (connection == null || !connection.isIdle()) {
      return false;
    }
    host = chosen;
    underWay = true;
    attempts = 1;
    if (connection.sendFromCaller(this)) {
      return true;
    }
    host = null;
    underWay = false;
    attempts = 0;
    return false;
  }

  private @Nullable Host chooseIfReady() {
    try {
      boolean ready =
          payload().resolve() == null
              && updateSize() <= Connection.MAX_BYTES_FROM_CALLER
              && holdNanos() <= 0;
      return ready ? dispatcher.routing().choose(payload(), NONE_TRIED) : null;
    } catch (RuntimeException | Error e) {
      return null; // The loop meets it again, and fails the request.
    }
  }

  private long holdNanos() {
    return payload().isConditional() ? WriteClock.nanosUntilSafeForConditions() : 0;
  }

  private void route() {
    Host chosen =
        dispatcher.routing().choose(payload(), history == null ? NONE_TRIED : history.tried());
    if (chosen != null) {
      sendTo(chosen);
    } else if (history != null && history.hasAnswer()) {
      giveUp();
    } else {
      // The nodes may be back already, while their links are still backing off.
      after(
          dispatcher.routing().revive(payload()),
          up -> {
            if (up) {
              route();
            } else {
              giveUp();
            }
          });
    }
  }

  private void sendTo(Host target) {
    Connection connection = dispatcher.routing().connection(target);
    if (connection == null) {
      route();
      return;
    }
    host = target;
    underWay = true;
    written = false;
    long delay = dispatcher.runner().settings().speculationNanos();
    if (attempts++ == 0 && delay > 0 && isIdempotent()) {
      long now = System.nanoTime();
      wakeAtNanos = now + Math.min(delay, deadlineNanos - now);
      dispatcher.wakeBy(wakeAtNanos);
    }
    connection.send(this);
  }

  @Override
  long wakeAtNanos() {
    return wakeAtNanos;
  }

  @Override
  void onWake(long nowNanos) {
    if (nowNanos - deadlineNanos >= 0) {
      step(this::timeOut);
      return;
    }
    wakeAtNanos = deadlineNanos;
    dispatcher.wakeBy(deadlineNanos);
    step(this::speculate);
  }

  private void timeOut() {
    noteUnanswered("timed out");
    fail(history().timedOut(payload(), parameters));
  }

  private void speculate() {
    // On Cassandra, two nodes that create one table at once give it two ids.
    if (!underWay || host == null || payload().kind() == Traits.Kind.SCHEMA) {
      return;
    }
    Set<Host> tried = new HashSet<>(history().tried());
    tried.add(host);
    Host other = dispatcher.routing().choose(payload(), tried);
    if (other != null) {
      speculateAt(other);
    }
  }

  private void speculateAt(Host target) {
    Connection connection = dispatcher.routing().connection(target);
    if (connection != null && speculation == null) {
      attempts++;
      speculation = new Speculation(this, target);
      connection.send(speculation);
    }
  }

  @Override
  public int opcode() {
    return payload().opcode();
  }

  @Override
  public int flags() {
    return parameters.tracing() ? Frames.FLAG_TRACING : 0;
  }

  @Override
  public void write(WireWriter out, ProtocolVersion version) {
    written = true;
    payload().write(out, version, parameters);
  }

  @Override
  public void onResponse(Connection connection, ResponseExtras extras, Response response) {
    underWay = false;
    onAnswer(requireNonNull(host), connection, extras, response);
  }

  @Override
  public void onUnreadable(CqlException cause) {
    underWay = false;
    step(() -> onSetback(requireNonNull(host), Setback.unreadable(cause)));
  }

  @Override
  public void onLost(boolean wasWritten, Throwable cause) {
    underWay = false;
    onAttemptLost(requireNonNull(host), wasWritten, cause);
  }

  @Override
  public void whenStalled() {
    step(
        () -> {
          if (speculation == null
              && isIdempotent()
              && decide(RetryPolicy.Cause.CONNECTION_LOST, requireNonNull(host))
                  != RetryPolicy.Decision.FAIL) {
            speculate();
          }
        });
  }

  void onSpeculationEnded() {
    speculation = null;
  }

  void onAttemptLost(Host from, boolean wasWritten, Throwable cause) {
    step(
        () -> {
          if (wasWritten) {
            onSetback(from, Setback.connectionLost(cause));
          } else {
            attempts--;
            if (isIdle()) {
              route();
            }
          }
        });
  }

  void onAnswer(Host from, Connection connection, ResponseExtras extras, Response response) {
    if (answered || endIfAbandoned()) {
      return;
    }
    try {
      if (response instanceof Response.Failure failure) {
        onError(from, connection, failure.error());
      } else {
        onResult(
            from, response, new Served(from.info(), parameters.consistency(), attempts, extras));
      }
    } catch (RuntimeException | Error e) {
      abort(e);
    }
  }

  private void onResult(Host from, Response response, Served served) {
    RowPage page;
    try {
      page = Answers.toPage(dispatcher.runner(), payload(), parameters, response, served);
    } catch (CqlException e) {
      onSetback(from, Setback.unreadable(e));
      return;
    }
    answered = true;
    host = from;
    CompletableFuture<RowPage> settled =
        Answers.settle(dispatcher.runner().cluster(), payload(), response, served, deadlineNanos);
    if (settled == null) {
      succeed(reader.apply(page));
    } else {
      settled.whenComplete(
          (later, failure) -> dispatcher.execute(() -> deliver(requireNonNullElse(later, page))));
    }
  }

  private void deliver(RowPage page) {
    try {
      succeed(reader.apply(page));
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private void onError(Host from, Connection connection, CqlException error) {
    CqlQuery unknown =
        error.detail() instanceof ErrorDetail.Unprepared detail
            ? payload().queryWithId(detail.id())
            : null;
    if (unknown == null || history().countPreparingAgain() > 8 + 4 * payload().statementCount()) {
      onSetback(from, Setback.of(error, payload()));
      return;
    }
    preparing++;
    dispatcher
        .prepareAgain(connection, unknown)
        .whenComplete(
            (preparation, failure) ->
                step(
                    () -> {
                      preparing--;
                      if (failure == null) {
                        resend(from, unknown, preparation);
                      } else {
                        onSetback(
                            from, Setback.whilePreparing(GuardedFuture.unwrap(failure), payload()));
                      }
                    }));
  }

  /**
   * A node that did not know the statement has not run it, so this is not counted as another
   * attempt.
   */
  private void resend(Host target, CqlQuery query, Preparation preparation) {
    attempts--;
    // The answer to an attempt still under way has to be read with the columns that it was sent
    // with.
    if (isIdle()) {
      payload().adopt(query, preparation);
    }
    if (underWay) {
      speculateAt(target);
    } else {
      sendTo(target);
    }
  }

  private void onSetback(Host from, Setback setback) {
    history().record(from, setback);
    RetryPolicy.Cause cause = setback.cause();
    if (cause != null && !isIdle()) {
      return;
    }
    if (cause == null || (setback.mayHaveApplied() && !isIdempotent())) {
      giveUp();
      return;
    }
    switch (decide(cause, from)) {
      case SAME_NODE -> sendTo(from);
      case NEXT_NODE -> route();
      case FAIL -> giveUp();
    }
  }

  private RetryPolicy.Decision decide(RetryPolicy.Cause cause, Host from) {
    RetryPolicy policy = dispatcher.runner().settings().retryPolicy();
    return policy.decide(
        new RetryPolicy.FailedAttempt(cause, from.info(), parameters.consistency(), attempts));
  }

  private void giveUp() {
    noteUnanswered("no answer yet");
    fail(history().gaveUp(payload(), parameters));
  }

  private void noteUnanswered(String reason) {
    if (underWay && host != null) {
      history().note(host, written ? reason : "still queued, never sent", written);
    }
    if (speculation != null) {
      history().note(speculation.host(), reason, true);
    }
    if (!history().wasRefused()) {
      history().noteSkipped(dispatcher.routing().skipped(payload()));
    }
  }

  private void abort(Throwable failure) {
    if (!endIfAbandoned()) {
      fail(history == null || answered ? failure : history.explain(failure, payload()));
    }
  }

  private <V> void after(CompletableFuture<V> future, Consumer<V> action) {
    future.whenComplete(
        (value, failure) ->
            step(
                () -> {
                  if (failure == null) {
                    action.accept(value);
                  } else {
                    abort(GuardedFuture.unwrap(failure));
                  }
                }));
  }

  /**
   * Runs a later step on the loop, unless the request is over. What the step throws fails the
   * request.
   */
  private void step(Runnable action) {
    dispatcher.execute(
        () -> {
          try {
            if (!answered && !endIfAbandoned()) {
              action.run();
            }
          } catch (RuntimeException | Error e) {
            abort(e);
          }
        });
  }

  private boolean isIdle() {
    return !underWay && speculation == null && preparing == 0;
  }

  private boolean isIdempotent() {
    Idempotence given = parameters.idempotence();
    return given != null ? given == Idempotence.IDEMPOTENT : payload().isIdempotent();
  }

  private History history() {
    if (history == null) {
      history = new History();
    }
    return history;
  }

  @Override
  int attempts() {
    return attempts;
  }

  @Override
  @Nullable Host lastHost() {
    return host;
  }
}
