package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.internal.concurrent.Backoff;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Waits until every connected node reports one schema version. Each is asked itself, since gossip
 * lags by seconds.
 */
final class SchemaAgreement {
  private static final Duration PATIENCE_PER_NODE = Duration.ofSeconds(2);

  private SchemaAgreement() {}

  /** Blocks, and returns whether they agreed before the deadline. */
  static boolean await(Supplier<Topology> topology, long deadlineNanos)
      throws InterruptedException {
    Backoff backoff = new Backoff(Duration.ofMillis(4), Duration.ofMillis(200));
    while (!agree(topology.get())) {
      long pause = backoff.nextNanos();
      if (System.nanoTime() + pause - deadlineNanos > 0) {
        return false;
      }
      TimeUnit.NANOSECONDS.sleep(pause);
    }
    return true;
  }

  private static boolean agree(Topology topology) {
    if (topology.hosts().size() == 1) {
      return true;
    }
    Map<Connection, CompletableFuture<Response>> answers = new HashMap<>();
    for (Host host : topology.hosts()) {
      host.connections().stream()
          .findFirst()
          .filter(connection -> !connection.isStalled())
          .ifPresent(
              connection ->
                  answers.put(
                      connection,
                      SystemTables.query(
                          connection,
                          "SELECT schema_version FROM system.local WHERE key = 'local'")));
    }
    Set<@Nullable UUID> versions = new HashSet<>();
    for (Map.Entry<Connection, CompletableFuture<Response>> answer : answers.entrySet()) {
      try {
        new SystemTables(answer.getKey(), PATIENCE_PER_NODE)
            .rows(answer.getValue())
            .forEach(row -> versions.add(row.getUuid(0)));
      } catch (IOException | CqlException e) {
        // It is asked again in the next round, unless its connection has ended or stalled.
        return false;
      }
    }
    return versions.size() <= 1;
  }
}
