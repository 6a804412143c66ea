package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.RoutingPolicy;
import io.colonnade.driver.internal.concurrent.Backoff;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How to find the cluster, and which of its nodes to use.
 *
 * @param contactPoints unresolved, so that they are looked up anew each time
 */
public record ClusterSettings(
    List<InetSocketAddress> contactPoints,
    @Nullable String keyspace,
    @Nullable String localDataCenter,
    @Nullable String localRack,
    UnaryOperator<InetSocketAddress> addressTranslator,
    @Nullable RoutingPolicy routingPolicy,
    Duration maxReconnectDelay) {

  Backoff newBackoff() {
    return new Backoff(Duration.ofMillis(100), maxReconnectDelay);
  }
}
