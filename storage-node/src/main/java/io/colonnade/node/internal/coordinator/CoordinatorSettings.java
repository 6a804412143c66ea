package io.colonnade.node.internal.coordinator;

import java.time.Duration;

/**
 * How a node coordinates.
 *
 * @param timeout how long to wait for replicas
 * @param maxHintBytes the most disk that hints may take; 0 for no hints
 * @param backgroundRepair whether replicas are compared and mended after a read at ONE
 */
public record CoordinatorSettings(Duration timeout, long maxHintBytes, boolean backgroundRepair) {
  public static final CoordinatorSettings DEFAULT =
      new CoordinatorSettings(Duration.ofSeconds(5), 1L << 30, true);
}
