package io.colonnade.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Session;
import io.colonnade.node.LocalCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;
import org.junit.platform.testkit.engine.Events;

/** Runs users' test classes, which are nested here, in a JUnit of their own. */
class ColonnadeExtensionTest {
  private static final Set<String> keyspaces = ConcurrentHashMap.newKeySet();
  private static final Set<Set<UUID>> clusters = ConcurrentHashMap.newKeySet();

  @BeforeEach
  void forgetEarlierRuns() {
    keyspaces.clear();
    clusters.clear();
  }

  @Test
  void parallelTestsShareAClusterButNoKeyspaceAndAreSparedOthersFaults() {
    Events events =
        run(
            SideBySide.class,
            Map.of(
                "junit.jupiter.execution.parallel.enabled", "true",
                "junit.jupiter.execution.parallel.mode.default", "concurrent",
                "junit.jupiter.execution.parallel.config.strategy", "fixed",
                "junit.jupiter.execution.parallel.config.fixed.parallelism", "8"));

    assertThat(failures(events)).isEmpty();
    assertThat(keyspaces).hasSize(4);
    assertThat(clusters).hasSize(2);
  }

  @Test
  void constructorsFieldsAndParametersOfOneTestAgree() {
    assertThat(failures(run(EveryWay.class, Map.of()))).isEmpty();
    assertThat(failures(run(OneInstance.class, Map.of()))).isEmpty();

    assertThat(keyspaces).hasSize(1 + 3);
  }

  @Test
  void onePropertyPointsTestsAtARunningServerAndLeavesNothingThere() {
    try (LocalCluster server = LocalCluster.start(1);
        Session session = Session.connect(server.contactPoint())) {
      Events events =
          run(Portable.class, Map.of(ColonnadeTest.SERVER_PROPERTY, server.contactPoint()));

      assertThat(failures(events)).isEmpty();
      assertThat(events.skipped().count()).isOne();
      assertThat(clusters).containsExactly(Set.of(server.node(0).hostId()));
      assertThat(session.keyspaceNames()).doesNotContainAnyElementsOf(keyspaces);
    }
  }

  @Test
  void aClassCannotTakeTheSharedCluster() {
    assertThat(failures(run(Greedy.class, Map.of())))
        .singleElement()
        .satisfies(failure -> assertThat(failure).hasMessageContaining("belongs to one test"));
  }

  private static Events run(Class<?> tests, Map<String, String> configuration) {
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(tests))
        .configurationParameters(configuration)
        .execute()
        .allEvents();
  }

  private static List<Throwable> failures(Events events) {
    return events.failed().stream()
        .map(
            (Event event) ->
                event.getRequiredPayload(TestExecutionResult.class).getThrowable().orElseThrow())
        .toList();
  }

  /** Fails unless the session's keyspace is a fresh one. */
  private static void use(Session session) {
    session.execute("CREATE TABLE t (k int PRIMARY KEY)");
    keyspaces.add(session.defaultKeyspace().orElseThrow());
    clusters.add(session.ring().nodes().stream().map(NodeInfo::hostId).collect(Collectors.toSet()));
  }

  @ColonnadeTest(nodes = 1)
  static class SideBySide {
    private static final CountDownLatch stopped = new CountDownLatch(1);

    @RepeatedTest(3)
    void runsAfterTheOtherHasStoppedItsNode(Session session) throws InterruptedException {
      assertThat(stopped.await(2, TimeUnit.MINUTES)).isTrue();
      use(session);
    }

    @Test
    void stopsItsOnlyNode(Session session, LocalCluster cluster) {
      use(session);
      cluster.node(0).stop();
      stopped.countDown();
    }
  }

  @ColonnadeTest(nodes = 1)
  static class EveryWay {
    private final Session constructed;
    private Session field;

    EveryWay(Session session) {
      constructed = session;
    }

    @Nested
    class Inner {
      private LocalCluster cluster;

      @Test
      void seesOneSandbox(Session session, Keyspace keyspace) {
        use(session);
        assertThat(List.of(constructed, field, keyspace.session())).containsOnly(session);
        assertThat(session.ring().nodes())
            .map(NodeInfo::hostId)
            .containsExactly(cluster.node(0).hostId());
      }
    }
  }

  @ColonnadeTest(nodes = 1)
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  static class OneInstance {
    private Session session;

    @BeforeAll
    void hasAKeyspaceOfItsOwn(Session forTheClass) {
      use(forTheClass);
    }

    @RepeatedTest(2)
    void getsAFreshKeyspaceEachTime() {
      use(session);
    }
  }

  @ColonnadeTest
  static class Portable {
    @Test
    void needsOnlyASession(Session session) {
      use(session);
    }

    @Test
    void needsToStopNodes(LocalCluster cluster) {
      cluster.node(0).stop();
    }
  }

  @ColonnadeTest(nodes = 1)
  static class Greedy {
    @BeforeAll
    static void takeCluster(LocalCluster cluster) {
      cluster.node(0).stop();
    }

    @Test
    void neverRuns(Session session) {
      use(session);
    }
  }
}
