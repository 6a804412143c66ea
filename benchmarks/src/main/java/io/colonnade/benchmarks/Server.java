package io.colonnade.benchmarks;

import io.colonnade.servers.Cassandra;
import io.colonnade.servers.Identity;
import io.colonnade.servers.ProcessCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The servers that are measured. Every table is replicated to all of a cluster's nodes. */
enum Server {
  CASSANDRA(1),
  NODE(1),
  /** With 64 MiB of memory, of which about half caches rows. */
  SMALL_NODE(1),
  THREE_CASSANDRAS(3),
  THREE_NODES(3);

  private final int nodes;

  Server(int nodes) {
    this.nodes = nodes;
  }

  int nodes() {
    return nodes;
  }

  boolean isCassandra() {
    return this == CASSANDRA || this == THREE_CASSANDRAS;
  }

  ProcessCluster start(Settings settings) {
    if (isCassandra()) {
      Cassandra cassandra = Cassandra.builder().nodes(nodes);
      return (settings.tls ? cassandra.tls(settings.identity()) : cassandra).start();
    }
    List<String> arguments = new ArrayList<>();
    if (settings.tls) {
      arguments.addAll(List.of("--config", tlsConfiguration(settings.identity()).toString()));
    }
    if (this == SMALL_NODE) {
      arguments.addAll(List.of("--memory", "64MiB"));
    }
    return settings.ourNodes().nodes(nodes).arguments(arguments.toArray(String[]::new)).start();
  }

  private static Path tlsConfiguration(Identity identity) {
    try {
      return Files.writeString(
          identity.certificate().resolveSibling("node.yaml"),
          "client-tls: {certificate: '%s', key: '%s'}"
              .formatted(
                  identity.certificate().getFileName(), identity.privateKey().getFileName()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
