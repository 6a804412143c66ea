package io.colonnade.driver.internal.request;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.message.Response;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.ScheduledFuture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One event loop's requests. Any thread may {@link #offer} one; the loop owns everything else.
 *
 * <p>The requests are their own list nodes, both in the inbox and among the live ones. One timer
 * serves all their deadlines: it is set for the earliest, so with equal timeouts it fires once per
 * timeout.
 */
final class Dispatcher {
  /** Bounds the cost of sweeping while deadlines pass one after another. */
  private static final long MIN_SWEEP_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private record Unknown(Connection connection, CqlQuery query) {}

  private final EventLoop loop;
  private final Routing routing;
  private final Runner runner;
  private final AtomicReference<@Nullable Ticket<?>> inbox = new AtomicReference<>();
  private final Runnable drainTask = this::drain;
  private final Map<Unknown, CompletableFuture<Preparation>> preparingAgain = new HashMap<>();

  private @Nullable Ticket<?> newestLive;
  private @Nullable ScheduledFuture<?> sweep;
  private long sweepAtNanos;

  Dispatcher(EventLoop loop, Routing routing, Runner runner) {
    this.loop = loop;
    this.routing = routing;
    this.runner = runner;
  }

  EventLoop loop() {
    return loop;
  }

  Routing routing() {
    return routing;
  }

  Runner runner() {
    return runner;
  }

  /** Only the request that finds the inbox empty wakes the loop. */
  void offer(Ticket<?> request) {
    Ticket<?> newest;
    do {
      newest = inbox.get();
      request.next = newest;
    } while (!inbox.compareAndSet(newest, request));
    if (newest == null) {
      loop.execute(drainTask);
    }
  }

  boolean hasNoOffers() {
    return inbox.get() == null;
  }

  /**
   * Runs a step of a request on this loop. If the loop has stopped, that request has ended already.
   */
  void execute(Runnable step) {
    if (loop.inEventLoop()) {
      step.run();
      return;
    }
    try {
      loop.execute(step);
    } catch (RejectedExecutionException e) {
      if (!loop.isShuttingDown()) {
        throw e;
      }
    }
  }

  private void drain() {
    Ticket<?> oldest = null;
    for (Ticket<?> request = inbox.getAndSet(null); request != null; ) {
      Ticket<?> older = request.next;
      request.next = oldest;
      oldest = request;
      request = older;
    }
    while (oldest != null) {
      Ticket<?> request = oldest;
      oldest = request.next;
      track(request);
      request.begin();
    }
  }

  void track(Ticket<?> request) {
    request.next = newestLive;
    if (newestLive != null) {
      newestLive.previous = request;
    }
    newestLive = request;
    wakeBy(request.wakeAtNanos());
  }

  void untrack(Ticket<?> request) {
    if (request.previous != null) {
      request.previous.next = request.next;
    } else {
      newestLive = request.next;
    }
    if (request.next != null) {
      request.next.previous = request.previous;
    }
    request.next = null;
    request.previous = null;
  }

  void wakeBy(long nanos) {
    if (sweep != null) {
      if (nanos - sweepAtNanos > -MIN_SWEEP_GAP_NANOS) {
        return;
      }
      sweep.cancel(false);
    }
    sweepAtNanos = nanos;
    sweep = loop.schedule(this::sweep, nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private void sweep() {
    sweep = null;
    long now = System.nanoTime();
    long shortestWait = Long.MAX_VALUE;
    // Waking runs users' callbacks, which can end other requests, so it waits until the walk is
    // over.
    List<Ticket<?>> due = new ArrayList<>();
    for (Ticket<?> request = newestLive; request != null; request = request.next) {
      long wait = request.wakeAtNanos() - now;
      if (wait <= 0) {
        due.add(request);
      } else {
        shortestWait = Math.min(shortestWait, wait);
      }
    }
    if (shortestWait != Long.MAX_VALUE) {
      wakeBy(now + Math.max(shortestWait, MIN_SWEEP_GAP_NANOS));
    }
    due.forEach(request -> request.wake(now));
  }

  /**
   * Prepares a statement on a node that does not know it, once for all the requests that found so.
   */
  CompletableFuture<Preparation> prepareAgain(Connection connection, CqlQuery query) {
    Unknown key = new Unknown(connection, query);
    CompletableFuture<Preparation> future = preparingAgain.get(key);
    if (future == null) {
      int generation = runner.schemaGeneration();
      CompletableFuture<Response> answer =
          connection.call(new io.colonnade.protocol.message.Request.Prepare(query.cql(), null));
      answer.orTimeout(
          requireNonNull(runner.settings().defaults().timeout()).duration().toNanos(),
          TimeUnit.NANOSECONDS);
      future = answer.thenApply(response -> query.install((Prepared) response, generation));
      preparingAgain.put(key, future);
      answer.whenComplete((response, failure) -> execute(() -> preparingAgain.remove(key)));
    }
    return future;
  }
}
