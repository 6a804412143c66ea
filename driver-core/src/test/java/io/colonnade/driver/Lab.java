package io.colonnade.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.colonnade.node.LocalCluster;
import io.colonnade.servers.proxy.FaultProxy;
import io.colonnade.servers.proxy.Seen;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A fault proxy for one test, in front of three nodes that all tests share. The table {@code lab.t}
 * is on every node, and {@code lab.counts} has a counter.
 */
public final class Lab implements AfterEachCallback {
  public static final String INSERT = "INSERT INTO lab.t (k, v) VALUES (?, ?)";
  public static final String SELECT = "SELECT v FROM lab.t WHERE k = ?";
  public static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final AtomicInteger KEYS = new AtomicInteger();
  private static final LocalCluster CLUSTER = LocalCluster.start(3);
  private static final Session DIRECT =
      Session.builder()
          .contactPoints(CLUSTER.contactPoint())
          .defaults(RequestTimeout.of(PATIENCE))
          .build();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(CLUSTER::close));
    DIRECT.keyspace("lab").createIfAbsent(Replication.factor(3));
    DIRECT.execute("CREATE TABLE lab.t (k int PRIMARY KEY, v text, l list<int>)");
    DIRECT.execute("CREATE TABLE lab.counts (k int PRIMARY KEY, n counter)");
  }

  public final FaultProxy proxy = FaultProxy.inFrontOf(CLUSTER.contactPoint());

  /** A key that no other test uses. */
  public final int key = newKey();

  private final List<Session> sessions = new ArrayList<>();

  public static int newKey() {
    return KEYS.incrementAndGet();
  }

  /** A session that goes around the proxy. */
  public static Session direct() {
    return DIRECT;
  }

  public static void eventually(Callable<Boolean> condition) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(PATIENCE)
        .until(condition);
  }

  public static ColonnadeException failureOf(ThrowingCallable call) {
    ColonnadeException failure = catchThrowableOfType(ColonnadeException.class, call);
    assertThat(failure).as("the call's failure").isNotNull();
    return failure;
  }

  public static RoutingPolicy onlyTheFirstNode() {
    NodeInfo first = DIRECT.ring().nodes().get(0);
    return (replicas, ring) -> List.of(first);
  }

  public Session session() {
    return session(builder -> builder);
  }

  /**
   * A session through the proxy, with the two usual statements prepared. It is closed after the
   * test.
   */
  public Session session(UnaryOperator<SessionBuilder> settings) {
    SessionBuilder builder =
        Session.builder()
            .contactPoints(proxy.contactPoint())
            .addressTranslator(proxy::translate)
            .defaults(RequestTimeout.of(PATIENCE));
    Session session = settings.apply(builder).build();
    sessions.add(session);
    prepareEverywhere(session, INSERT, SELECT);
    return session;
  }

  /** Spares a test the frames by which each node would learn its statements. */
  public void prepareEverywhere(Session session, String... statements) {
    for (String cql : statements) {
      for (NodeInfo node : DIRECT.ring().nodes()) {
        PreparedOn.NODES.get(node.hostId()).prepare(cql);
      }
      session.prepare(cql);
    }
  }

  public List<Seen> runsOf(String text) {
    return proxy.seen(seen -> seen.runs(text));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    proxy.close();
    sessions.forEach(Session::close);
  }

  private static final class PreparedOn {
    static final Map<UUID, Session> NODES = new HashMap<>();

    static {
      for (NodeInfo node : DIRECT.ring().nodes()) {
        NODES.put(
            node.hostId(),
            Session.builder()
                .contactPoints(CLUSTER.contactPoint())
                .routingPolicy((replicas, ring) -> List.of(node))
                .build());
      }
    }
  }
}
