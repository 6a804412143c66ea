package io.colonnade.benchmarks;

import io.colonnade.servers.Cassandra;
import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.Identity;
import io.colonnade.servers.ProcessCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The servers that are measured. Every table is replicated to all of a cluster's nodes. */
enum Server {
  CASSANDRA(1),
  NODE(1),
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

  /** Our nodes run from the shipped jar, with no JVM options but those given. */
  ProcessCluster start(Settings settings) {
    if (isCassandra()) {
      Cassandra cassandra = Cassandra.builder().nodes(nodes);
      return (settings.tls ? cassandra.tls(settings.identity()) : cassandra).start();
    }
    return ColonnadeNodes.builder()
        .nodes(nodes)
        .classPath(settings.nodeJar.toAbsolutePath().toString())
        .jvmOptions(settings.nodeOptions.toArray(String[]::new))
        .arguments(
            settings.tls
                ? new String[] {"--config", tlsConfiguration(settings.identity()).toString()}
                : new String[0])
        .start();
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
