package io.colonnade.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Suppliers;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.node.LocalCluster;
import io.colonnade.servers.Cassandra;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The servers that all tests of this JVM share. Each starts on first use and ends with the JVM. */
public final class SharedServers {
  static final String NO_CASSANDRA =
      "Cassandra 5.0 runs on no JDK after 17. Use JDK 17, or name a running Cassandra with"
          + " -Dcolonnade.cassandra=host:port.";

  private static final String RUNNING_CASSANDRA = System.getProperty("colonnade.cassandra", "");
  private static final Supplier<String> OWN_CASSANDRA =
      Suppliers.memoize(() -> Cassandra.builder().tunedForTests().start().contactPoint());
  private static final Supplier<String> NODES =
      Suppliers.memoize(() -> LocalCluster.start(3).contactPoint());
  private static final Map<String, Session> sessions = new ConcurrentHashMap<>();

  private SharedServers() {}

  static boolean hasCassandra() {
    return !RUNNING_CASSANDRA.isEmpty() || Cassandra.runsOnThisJdk();
  }

  /** The {@code host:port} of one Cassandra node. Skips the calling test if none can be had. */
  public static String cassandra() {
    assumeTrue(hasCassandra(), NO_CASSANDRA);
    return RUNNING_CASSANDRA.isEmpty() ? OWN_CASSANDRA.get() : RUNNING_CASSANDRA;
  }

  /** The {@code host:port} of the first of three embedded nodes. */
  public static String node() {
    return NODES.get();
  }

  static Session session(String contactPoint) {
    return sessions.computeIfAbsent(
        contactPoint,
        point -> Session.connect(point).with(RequestTimeout.of(Duration.ofMinutes(1))));
  }
}
