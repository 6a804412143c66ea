package io.colonnade.node.sim;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Looks straight into each node's storage, so that looking mends nothing. */
final class Convergence {
  private Convergence() {}

  /**
   * Whether each partition is on its replicas alone, and is the same on all, tombstones included.
   */
  static boolean isReached(SimCluster cluster) {
    ClusterMetadata metadata = cluster.metadata();
    return metadata.schema().tables().stream().allMatch(table -> agrees(cluster, metadata, table));
  }

  private static boolean agrees(SimCluster cluster, ClusterMetadata metadata, Table table) {
    Map<PartitionKey, Map<UUID, Long>> digests = new TreeMap<>();
    for (SimNode node : cluster.nodes()) {
      ReadCommand all = ReadCommand.of(TokenRange.ALL, ReadCommand.ALL_ROWS, 0);
      for (Partition partition : node.layers().replica().read(table, all).partitions()) {
        digests
            .computeIfAbsent(partition.key(), key -> new TreeMap<>())
            .put(node.hostId(), new Findings(List.of(partition), null).digest());
      }
    }
    return digests.entrySet().stream()
        .allMatch(
            entry -> {
              var replicas = metadata.placement(table.keyspace()).replicas(entry.getKey().token());
              Map<UUID, Long> held = entry.getValue();
              return held.size() == replicas.all().size()
                  && held.keySet().stream().allMatch(replicas::contains)
                  && held.values().stream().distinct().count() == 1;
            });
  }
}
