package io.colonnade.driver.internal.request;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Options;
import io.colonnade.driver.RequestListener;
import io.colonnade.driver.internal.cluster.Cluster;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.concurrent.LoopThread;
import io.colonnade.driver.internal.concurrent.Threads;
import io.colonnade.driver.internal.lane.RowPage;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Admits a session's requests, and hands each to an event loop. Thread-safe. */
public final class Runner {
  private final RequestSettings settings;
  private final Cluster cluster;
  private final Admission admission;
  private final QueryCache queries;
  private final Dispatcher[] dispatchers;
  private final @Nullable RequestListener listener;

  public Runner(RequestSettings settings, Cluster cluster, Threads threads) {
    this.settings = settings;
    this.cluster = cluster;
    this.admission = new Admission(settings.limits());
    this.queries = new QueryCache(settings.limits().preparedStatements(), this);
    this.listener = settings.listeners().isEmpty() ? null : new Listeners(settings.listeners());
    this.dispatchers = new Dispatcher[threads.loops().size()];
    for (int i = 0; i < dispatchers.length; i++) {
      dispatchers[i] = new Dispatcher(threads.loops().get(i), new Routing(cluster, i), this);
    }
  }

  public CqlQuery query(String cql) {
    return queries.get(cql);
  }

  public Codecs codecs() {
    return settings.codecs();
  }

  /** Starts a request. Every failure comes through the future. */
  public <T> CompletableFuture<T> submit(
      Payload payload,
      Options options,
      byte @Nullable [] pagingState,
      Function<RowPage, T> reader) {
    try {
      return submit(
          payload, Parameters.of(payload, options, settings.defaults(), pagingState), reader);
    } catch (ColonnadeException e) {
      return GuardedFuture.failed(e);
    }
  }

  <T> CompletableFuture<T> submit(
      Payload payload, Parameters parameters, Function<RowPage, T> reader) {
    Request<T> request = new Request<>(dispatcher(), payload, parameters, reader);
    request.start(listener == null ? null : listener.onStart(), callbackExecutor());
    return request;
  }

  /**
   * Starts, from a loop, a request that an admitted one is waiting for. Listeners do not hear of
   * it.
   */
  <T> CompletableFuture<T> submitInternal(
      Payload payload, Parameters waiting, Function<RowPage, T> reader) {
    // Others may come to wait for it too, so it does not stop at this caller's short deadline.
    Options options = Options.of(waiting.consistency());
    Parameters parameters = Parameters.of(payload, options, settings.defaults(), null);
    Request<T> request =
        new Request<>(
            dispatcher(), payload, parameters.withTimeoutOfAtLeast(waiting.timeoutNanos()), reader);
    request.startUnbounded();
    return request;
  }

  public void refuseNew() {
    admission.close();
  }

  /** After {@link #refuseNew}, blocks until the admitted requests have ended. */
  public void drain() {
    admission.drain();
  }

  /** The failure of whatever is asked of a closed session. */
  public static ColonnadeException closedSession() {
    return new ColonnadeException("The session is closed.");
  }

  /**
   * Where to complete a future that this thread is making, or null for on the loop. A blocked
   * caller is woken straight from the loop, as are the steps that the loop starts for it. Were they
   * to queue on the executor, a caller that blocks there could wait for itself.
   */
  public @Nullable Executor callbackExecutor() {
    Executor executor = settings.callbackExecutor();
    return executor == null || Blocking.callerWaits() || LoopThread.isCurrent() ? null : executor;
  }

  private Dispatcher dispatcher() {
    if (dispatchers.length == 1) {
      return dispatchers[0];
    }
    for (Dispatcher dispatcher : dispatchers) {
      if (dispatcher.loop().inEventLoop()) {
        return dispatcher;
      }
    }
    return dispatchers[ThreadLocalRandom.current().nextInt(dispatchers.length)];
  }

  RequestSettings settings() {
    return settings;
  }

  Cluster cluster() {
    return cluster;
  }

  Admission admission() {
    return admission;
  }

  int schemaGeneration() {
    return cluster.schemaGeneration();
  }
}
