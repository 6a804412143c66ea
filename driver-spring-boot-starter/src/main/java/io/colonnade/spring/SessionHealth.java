package io.colonnade.spring;

import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Ring;
import io.colonnade.driver.Session;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the health indicator reports. It sends no request: heartbeats keep the connections honest.
 */
record SessionHealth(boolean up, Map<String, Object> details) {
  static final String ENABLED = "management.health.colonnade.enabled";

  /**
   * Up while any node of the local data center is connected, since the driver routes around the
   * others.
   */
  static SessionHealth of(Session session) {
    Ring ring = session.ring();
    List<NodeInfo> local =
        ring.nodes().stream()
            .filter(node -> node.dataCenter().equals(ring.localDataCenter()))
            .toList();
    long connected = local.stream().filter(ring::isConnected).count();
    return new SessionHealth(
        connected > 0,
        new TreeMap<>(
            Map.of(
                "cluster",
                ring.clusterName(),
                "dataCenter",
                ring.localDataCenter(),
                "nodes",
                local.size(),
                "connected",
                connected)));
  }
}
