package io.colonnade.driver;

import java.util.List;

/**
 * Replaces the choice of node for each request. A session with such a policy connects to every data
 * center. It runs on an event loop, and must not block.
 */
@FunctionalInterface
public interface RoutingPolicy {
  /**
   * The nodes to try, in order. Those with no connection are skipped.
   *
   * @param replicas the nodes that hold the request's partition, or none if it is not known
   */
  List<NodeInfo> plan(List<NodeInfo> replicas, Ring ring);
}
