package io.colonnade.node.internal.admin;

import static io.colonnade.node.internal.admin.Reading.level;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.transport.CqlServer;
import java.util.List;

/** The numbers that a node publishes, apart from request latency and errors. */
final class Readings {
  private static final String NODE = "This node";

  private Readings() {}

  static List<Reading> of(Cluster cluster, CqlServer clients) {
    return List.of(
        level(NODE, "client_connections", "Client connections", clients::connectionCount),
        level(NODE, "client_memory_bytes", "Bytes held for clients", clients::memoryUsed),
        level(NODE, "members", "Members known", () -> cluster.metadata().members().size()),
        level(
            NODE,
            "members_up",
            "Members that answer",
            () -> cluster.metadata().members().stream().filter(cluster::isAlive).count()),
        level(NODE, "metadata_epoch", "Metadata epoch", () -> cluster.metadata().epoch()));
  }
}
