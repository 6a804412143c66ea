package io.colonnade.driver.micrometer;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.RequestEvent;
import io.colonnade.driver.RequestListener;
import io.colonnade.driver.Ring;
import io.colonnade.driver.Session;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * Publishes a session's requests as meters. Give it to {@code SessionBuilder.listener}.
 *
 * <ul>
 *   <li>{@code colonnade.requests}: a timer, by operation, table, consistency and error
 *   <li>{@code colonnade.requests.active}: how many are in flight or queued
 *   <li>{@code colonnade.retries}: attempts after the first, speculative ones included
 * </ul>
 */
public final class SessionMetrics implements RequestListener {
  private record Key(boolean write, String table, ConsistencyLevel consistency, String error) {}

  private final MeterRegistry registry;
  private final Map<Key, Timer> timers = new ConcurrentHashMap<>();
  private final LongAdder active = new LongAdder();
  private final Counter retries;

  /** Registers the meters. Sessions that share a registry should share this object too. */
  public SessionMetrics(MeterRegistry registry) {
    this.registry = registry;
    this.retries =
        Counter.builder("colonnade.retries")
            .description("Attempts after a request's first")
            .register(registry);
    Gauge.builder("colonnade.requests.active", active, LongAdder::doubleValue)
        .description("Requests in flight or queued")
        .register(registry);
  }

  /** Adds the gauge {@code colonnade.nodes.connected} for a session that has been built. */
  public void watchNodes(Session session) {
    Gauge.builder("colonnade.nodes.connected", () -> connectedNodes(session.ring()))
        .description("Nodes with a working connection")
        .register(registry);
  }

  @Override
  public RequestListener onStart() {
    active.increment();
    return this;
  }

  @Override
  public void onEnd(RequestEvent event) {
    active.decrement();
    if (event.attempts() > 1) {
      retries.increment(event.attempts() - 1);
    }
    String error =
        event.failure().map(failure -> failure.getClass().getSimpleName()).orElse("none");
    timers
        .computeIfAbsent(
            new Key(event.write(), event.table(), event.consistency(), error),
            key -> newTimer(event, error))
        .record(event.latency());
  }

  private Timer newTimer(RequestEvent event, String error) {
    Timer.Builder timer =
        Timer.builder("colonnade.requests")
            .description("Requests, from the call to the answer")
            .tag("error", error);
    RequestTags.of(event).forEach(timer::tag);
    return timer.register(registry);
  }

  private static long connectedNodes(Ring ring) {
    return ring.nodes().stream().filter(ring::isConnected).count();
  }
}
