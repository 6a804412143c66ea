package io.colonnade.driver;

import static io.colonnade.driver.Lab.INSERT;
import static io.colonnade.driver.Lab.SELECT;
import static io.colonnade.driver.Lab.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.micrometer.SessionMetrics;
import io.colonnade.driver.micrometer.SessionObservations;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.servers.proxy.Fault;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ListenersTest {
  @RegisterExtension final Lab lab = new Lab();

  @Test
  void aListenerHearsOfEachRequestAndCannotBreakIt() {
    List<RequestEvent> events = new CopyOnWriteArrayList<>();
    try (Logs logs = new Logs("io.colonnade.driver.internal.request")) {
      Session session =
          lab.session(
              builder ->
                  builder
                      .listener(
                          event -> {
                            throw new IllegalStateException();
                          })
                      .listener(events::add));
      events.clear();

      NodeInfo node = session.execute(INSERT, lab.key, "v").info().node();
      ColonnadeException failure =
          failureOf(() -> session.execute("SELECT nope FROM lab.t WHERE k = 7"));

      assertThat(events)
          .extracting(RequestEvent::statement)
          .containsExactly(INSERT, "SELECT nope FROM lab.t WHERE k = ?");
      assertThat(events.get(0))
          .isEqualTo(
              new RequestEvent(
                  INSERT,
                  "lab.t",
                  true,
                  ConsistencyLevel.LOCAL_QUORUM,
                  events.get(0).latency(),
                  1,
                  Optional.of(node),
                  Optional.empty()));
      assertThat(events.get(1).failure()).containsSame(failure);
      assertThat(logs.lines).contains("A request listener failed");
    }
  }

  @Test
  void theSlowLogShowsTheStatementAndNoValue() {
    try (Logs logs = new Logs("io.colonnade.driver.slow")) {
      Session session = lab.session(builder -> builder.logSlowRequests(Duration.ofMillis(50)));
      lab.proxy.once(seen -> seen.runs("UPDATE"), Fault.delayReply(Duration.ofMillis(50)));

      session.execute("UPDATE lab.t SET v = 'hunter2' WHERE k = ?", lab.key);
      lab.session(builder -> builder.logSlowRequests(Duration.ofDays(1)))
          .execute("DELETE FROM lab.t WHERE k = ?", lab.key);

      assertThat(logs.lines)
          .anyMatch(line -> line.endsWith("UPDATE lab.t SET v = ? WHERE k = ?"))
          .noneMatch(line -> line.contains("hunter2") || line.contains("DELETE"));
    }
  }

  @Test
  void metricsCountRequestsRetriesAndNodes() {
    MeterRegistry registry = new SimpleMeterRegistry();
    SessionMetrics metrics = new SessionMetrics(registry);
    Session session = lab.session(builder -> builder.listener(metrics));
    metrics.watchNodes(session);
    lab.proxy.once(seen -> seen.runs(INSERT), Fault.refuse(CqlException.overloaded("forged")));

    session.execute(INSERT, lab.key, "v");

    assertThat(
            registry
                .get("colonnade.requests")
                .tags("operation", "write", "table", "lab.t", "error", "none")
                .timer()
                .count())
        .isEqualTo(1);
    assertThat(registry.get("colonnade.retries").counter().count()).isEqualTo(1);
    assertThat(registry.get("colonnade.requests.active").gauge().value()).isZero();
    assertThat(registry.get("colonnade.nodes.connected").gauge().value()).isEqualTo(3);
  }

  @Test
  void anObservationIsTheChildOfTheCallersOwn() {
    List<Observation.Context> stopped = new CopyOnWriteArrayList<>();
    ObservationRegistry registry = ObservationRegistry.create();
    registry
        .observationConfig()
        .observationHandler(
            new ObservationHandler<>() {
              @Override
              public boolean supportsContext(Observation.Context context) {
                return true;
              }

              @Override
              public void onStop(Observation.Context context) {
                stopped.add(context);
              }
            });
    Session session = lab.session(builder -> builder.listener(SessionObservations.of(registry)));
    stopped.clear();

    Observation.createNotStarted("outer", registry).observe(() -> session.execute(SELECT, lab.key));

    assertThat(stopped)
        .extracting(Observation.Context::getName)
        .containsExactly("colonnade.request", "outer");
    assertThat(stopped.get(0).getParentObservation().getContextView().getName()).isEqualTo("outer");
    assertThat(stopped.get(0).getHighCardinalityKeyValue("db.query.text").getValue())
        .isEqualTo(SELECT);
  }
}
