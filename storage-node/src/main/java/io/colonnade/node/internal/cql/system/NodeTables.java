package io.colonnade.node.internal.cql.system;

import static io.colonnade.node.internal.cql.system.SystemTables.SYSTEM;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The {@code system} keyspace, from which drivers learn the nodes and the ring. */
final class NodeTables {
  /** Drivers choose their schema queries by this, so it is the Cassandra that the node follows. */
  private static final String RELEASE_VERSION = "5.0.9";

  private static final String[] MEMBER_COLUMNS = {
    "data_center text",
    "host_id uuid",
    "rack text",
    "release_version text",
    "schema_version uuid",
    "tokens set<text>"
  };
  private static final String[] ESTIMATE_COLUMNS = {
    "mean_partition_size bigint", "partitions_count bigint"
  };

  private final Cluster cluster;

  NodeTables(Cluster cluster) {
    this.cluster = cluster;
  }

  List<SystemTable> tables() {
    return List.of(
        SystemTable.define(SYSTEM, "local", "This node")
            .key("key text")
            .columns(MEMBER_COLUMNS)
            .columns("bootstrapped text", "cluster_name text", "cql_version text")
            .columns("broadcast_address inet", "broadcast_port int", "gossip_generation int")
            .columns("listen_address inet", "listen_port int", "rpc_address inet", "rpc_port int")
            .columns("native_protocol_version text", "partitioner text")
            .columns("truncated_at map<uuid, blob>")
            .rows(this::local),
        SystemTable.define(
                SYSTEM, "peers", "The other nodes, for drivers that know them by address")
            .key("peer inet")
            .columns(MEMBER_COLUMNS)
            .columns("preferred_ip inet", "rpc_address inet")
            .rows(this::peersByAddress),
        SystemTable.define(SYSTEM, "peers_v2", "The other nodes")
            .key("peer inet", "peer_port int")
            .columns(MEMBER_COLUMNS)
            .columns("native_address inet", "native_port int")
            .columns("preferred_ip inet", "preferred_port int")
            .rows(this::peers),
        SystemTable.define(SYSTEM, "size_estimates", "Empty: the node keeps no estimates")
            .key("keyspace_name text", "table_name text", "range_start text", "range_end text")
            .columns(ESTIMATE_COLUMNS)
            .alwaysEmpty(),
        SystemTable.define(SYSTEM, "table_estimates", "Empty: the node keeps no estimates")
            .key(
                "keyspace_name text",
                "table_name text",
                "range_type text",
                "range_start text",
                "range_end text")
            .columns(ESTIMATE_COLUMNS)
            .alwaysEmpty());
  }

  private void local(RowList rows) {
    ClusterMetadata metadata = cluster.metadata();
    Member self = metadata.member(cluster.selfId());
    if (self == null) {
      return;
    }
    describe(rows.add("local"), self, metadata.schema().version())
        .set("bootstrapped", self.state() == Member.State.JOINING ? "IN_PROGRESS" : "COMPLETED")
        .set("cluster_name", SystemTables.clusterName(metadata))
        .set("cql_version", "3.4.7")
        .set("native_protocol_version", "5")
        .set("partitioner", "org.apache.cassandra.dht.Murmur3Partitioner")
        .set("broadcast_address", self.peerAddress().getAddress())
        .set("broadcast_port", self.peerAddress().getPort())
        .set("listen_address", self.peerAddress().getAddress())
        .set("listen_port", self.peerAddress().getPort())
        .set("rpc_address", self.cqlAddress().getAddress())
        .set("rpc_port", self.cqlAddress().getPort());
  }

  private void peers(RowList rows) {
    ClusterMetadata metadata = cluster.metadata();
    for (Member peer : peersOf(metadata)) {
      rows.add(peer.peerAddress().getAddress(), peer.peerAddress().getPort());
      describe(rows, peer, metadata.schema().versionAt(cluster.epochOf(peer)))
          .set("native_address", peer.cqlAddress().getAddress())
          .set("native_port", peer.cqlAddress().getPort());
    }
  }

  /**
   * This table has no ports, so it cannot tell apart nodes that share an address. It lists each
   * address once, and never this node's, which a driver would take for a second copy of this node.
   */
  private void peersByAddress(RowList rows) {
    ClusterMetadata metadata = cluster.metadata();
    Set<InetAddress> taken = new HashSet<>();
    Member self = metadata.member(cluster.selfId());
    if (self != null) {
      taken.add(self.peerAddress().getAddress());
    }
    for (Member peer : peersOf(metadata)) {
      if (taken.add(peer.peerAddress().getAddress())) {
        rows.add(peer.peerAddress().getAddress());
        describe(rows, peer, metadata.schema().versionAt(cluster.epochOf(peer)))
            .set("rpc_address", peer.cqlAddress().getAddress());
      }
    }
  }

  private List<Member> peersOf(ClusterMetadata metadata) {
    return metadata.members().stream()
        .filter(member -> member.ownsTokens() && !member.hostId().equals(cluster.selfId()))
        .toList();
  }

  private static RowList describe(RowList row, Member member, UUID schemaVersion) {
    return row.set("data_center", member.datacenter())
        .set("host_id", member.hostId())
        .set("rack", member.rack())
        .set("release_version", RELEASE_VERSION)
        .set("schema_version", schemaVersion)
        .set("tokens", member.ownsTokens() ? member.tokens() : null);
  }
}
