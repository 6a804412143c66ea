package io.colonnade.node.sim;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.read.ListAppender;
import io.colonnade.protocol.Consistency;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.LoggerFactory;

/**
 * Runs seeds 0 to 199, or those of {@code -Dcolonnade.sim.seeds=FIRST..LAST}. Add {@code
 * -Dcolonnade.sim.verbose=true} to watch them.
 */
class SimulationTest {
  private static final List<Logger> LOGGERS =
      List.of(
          (Logger) LoggerFactory.getLogger("io.colonnade"),
          (Logger) LoggerFactory.getLogger("io.microraft"));

  private final ListAppender<ILoggingEvent> errors = new ListAppender<>();
  private final List<Level> levels = LOGGERS.stream().map(Logger::getLevel).toList();

  /** The node survives its own bugs and logs them, so an error in the log fails a seed. */
  @BeforeEach
  void catchErrors() {
    errors.start();
    for (Logger logger : LOGGERS) {
      logger.setLevel(Level.ERROR);
      logger.setAdditive(false);
    }
    LOGGERS.get(0).addAppender(errors);
  }

  @AfterEach
  void restoreLogging() {
    LOGGERS.get(0).detachAppender(errors);
    for (int i = 0; i < LOGGERS.size(); i++) {
      LOGGERS.get(i).setLevel(levels.get(i));
      LOGGERS.get(i).setAdditive(true);
    }
  }

  @Test
  @Timeout(
      value = 2,
      unit = TimeUnit.HOURS) // For long ranges. Each seed is bounded in virtual time.
  void everyPromiseHolds() {
    String[] ends = System.getProperty("colonnade.sim.seeds", "0..199").split("\\.\\.", 2);
    runAll(LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1])));
  }

  /** A seed's run shifts as the code changes, so each bug found also has a test of its own. */
  @Test
  void seedsThatOnceFailedPass() {
    runAll(LongStream.of(82, 149, 213, 1890, 2627, 3280));
  }

  @Test
  void aSeedRunTwiceGivesTheSameTrace() {
    for (long seed = 0; seed < 8; seed++) {
      long trace = new Simulation(seed).run();

      assertThat(new Simulation(seed).run()).as("seed %d", seed).isEqualTo(trace);
    }
  }

  @Test
  void twelveNodesFormACluster() {
    SimCluster cluster = new SimCluster(new Simulator(12), true, Duration.ofSeconds(30));
    for (int i = 0; i < 12; i++) {
      Layout.THREE_RACKS.addNode(cluster, null);
    }
    cluster.poll("twelve nodes to join", cluster::isSettled);

    String replication = Layout.THREE_RACKS.replication(3);
    cluster.require("CREATE KEYSPACE sim WITH replication = " + replication, Consistency.ONE);
    cluster.require("CREATE TABLE sim.t (k bigint PRIMARY KEY)", Consistency.ONE);
    for (int key = 0; key < 100; key++) {
      cluster.require("INSERT INTO sim.t (k) VALUES (" + key + ")", Consistency.ALL);
    }

    assertThat(cluster.require("SELECT k FROM sim.t", Consistency.ONE).numbers()).hasSize(100);
    assertThat(cluster.metadata().members()).hasSize(12);
    assertThat(cluster.metadata().voters()).hasSize(5);
    assertThat(Convergence.isReached(cluster)).isTrue();
  }

  private void runAll(LongStream seeds) {
    List<AssertionError> failures = new ArrayList<>();
    for (long seed : seeds.toArray()) {
      try {
        run(seed);
      } catch (RuntimeException | AssertionError e) {
        failures.add(new AssertionError("Seed " + seed + ": " + e.getMessage(), e));
      }
    }
    if (!failures.isEmpty()) {
      failures.forEach(failure -> System.err.println(failure.getMessage()));
      throw new AssertionError(failures.size() + " seeds failed", failures.get(0));
    }
  }

  private void run(long seed) {
    errors.list.clear();
    try {
      new Simulation(seed).run();
    } finally {
      errors.list.stream()
          .filter(error -> !error.getFormattedMessage().contains("The disk is full"))
          .findFirst()
          .ifPresent(SimulationTest::fail);
    }
  }

  private static void fail(ILoggingEvent error) {
    Throwable cause =
        error.getThrowableProxy() instanceof ThrowableProxy proxy ? proxy.getThrowable() : null;
    throw new AssertionError("Logged: " + error.getFormattedMessage() + ": " + cause, cause);
  }
}
