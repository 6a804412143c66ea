package io.colonnade.benchmarks;

import io.colonnade.servers.Cassandra;
import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.ProcessCluster;
import java.nio.file.Path;
import java.util.List;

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
  ProcessCluster start(Path nodeJar, List<String> nodeOptions) {
    return isCassandra()
        ? Cassandra.builder().nodes(nodes).start()
        : ColonnadeNodes.builder()
            .nodes(nodes)
            .classPath(nodeJar.toAbsolutePath().toString())
            .jvmOptions(nodeOptions.toArray(String[]::new))
            .start();
  }
}
