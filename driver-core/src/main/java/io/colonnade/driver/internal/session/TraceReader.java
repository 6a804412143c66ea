package io.colonnade.driver.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.colonnade.driver.Outcome;
import io.colonnade.driver.RequestTimeoutException;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Trace;
import io.colonnade.driver.internal.concurrent.Backoff;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.lane.Engine;
import java.net.InetAddress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Reads a trace from {@code system_traces}, which a server writes after it has answered. */
final class TraceReader {
  private final Session session;
  private final Engine engine;

  TraceReader(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  Trace read(UUID id) {
    Row summary = awaitSummary(id);
    List<Trace.Event> events = new ArrayList<>();
    for (Row row :
        session.execute(
            "SELECT source, source_elapsed, activity FROM system_traces.events WHERE session_id = ?",
            id)) {
      events.add(
          new Trace.Event(
              requireNonNull(row.get(0, InetAddress.class)),
              micros(row, 1),
              requireNonNullElse(row.getString(2), "")));
    }
    return new Trace(
        id, requireNonNullElse(summary.getString(0), ""), micros(summary, 1), List.copyOf(events));
  }

  private Row awaitSummary(UUID id) {
    Duration timeout = requireNonNull(session.options().timeout()).duration();
    long deadline = System.nanoTime() + timeout.toNanos();
    Backoff backoff = new Backoff(Duration.ofMillis(10), Duration.ofMillis(500));
    while (true) {
      Optional<Row> summary =
          session
              .execute(
                  "SELECT request, duration FROM system_traces.sessions WHERE session_id = ?", id)
              .first();
      if (summary.isPresent() && !summary.get().isNull(1)) {
        return summary.get();
      }
      if (System.nanoTime() - deadline > 0) {
        throw new RequestTimeoutException(
            "The trace " + id + " was not complete after " + timeout.toMillis() + " ms.",
            Outcome.NOT_APPLIED,
            List.of());
      }
      Blocking.await(engine.delay(backoff.nextNanos()));
    }
  }

  private static Duration micros(Row row, int column) {
    return Duration.of(row.isNull(column) ? 0 : row.getLong(column), ChronoUnit.MICROS);
  }
}
