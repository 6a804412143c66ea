package io.colonnade.node.internal.cql.system;

import static io.colonnade.node.internal.cql.system.SystemTables.VIEWS;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.schema.Keyspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** The members and the ring, as this node sees them, for operators. */
final class ClusterViews {
  private final Cluster cluster;

  ClusterViews(Cluster cluster) {
    this.cluster = cluster;
  }

  List<SystemTable> tables() {
    return List.of(
        SystemTable.define(VIEWS, "nodes", "Every member of the cluster")
            .key("host_id uuid")
            .columns("address text", "peer_address text", "data_center text", "rack text")
            .columns("state text", "alive boolean", "voter boolean", "fetching boolean")
            .columns("epoch bigint", "tokens int", "owns double")
            .rows(this::nodes),
        SystemTable.define(VIEWS, "ring", "The replicas of each token range, both ends included")
            .key("keyspace_name text", "last_token bigint")
            .columns("first_token bigint", "share double")
            .columns("replicas frozen<list<text>>", "pending frozen<list<text>>")
            .rows(this::ring));
  }

  private void nodes(RowList rows) {
    ClusterMetadata metadata = cluster.metadata();
    Map<UUID, Double> shares = sharesOfTheRing(metadata.members());
    for (Member member : metadata.members()) {
      rows.add(member.hostId())
          .set("address", Addresses.format(member.cqlAddress()))
          .set("peer_address", Addresses.format(member.peerAddress()))
          .set("data_center", member.datacenter())
          .set("rack", member.rack())
          .set("state", member.state())
          .set("alive", cluster.isAlive(member))
          .set("voter", metadata.voters().contains(member.hostId()))
          .set("fetching", metadata.fetching().contains(member.hostId()))
          .set("epoch", cluster.epochOf(member))
          .set("tokens", member.tokens().size())
          .set("owns", shares.getOrDefault(member.hostId(), 0.0));
    }
  }

  /** What each member would hold of a keyspace with one replica. */
  private static Map<UUID, Double> sharesOfTheRing(List<Member> members) {
    TreeMap<Long, UUID> owners = new TreeMap<>();
    members.forEach(member -> member.tokens().forEach(token -> owners.put(token, member.hostId())));
    Map<UUID, Double> shares = new HashMap<>();
    owners.forEach(
        (token, owner) -> {
          Long before = owners.lowerKey(token);
          double start = before != null ? before : owners.lastKey() - 0x1p64;
          shares.merge(owner, (token - start) / 0x1p64, Double::sum);
        });
    return shares;
  }

  private void ring(RowList rows) {
    ClusterMetadata metadata = cluster.metadata();
    for (Keyspace keyspace : metadata.schema().keyspaces()) {
      if (rows.wants(keyspace.name())) {
        metadata
            .placement(keyspace.name())
            .ranges()
            .forEach(range -> addRange(rows, keyspace, range));
      }
    }
  }

  private static void addRange(RowList rows, Keyspace keyspace, Replicas replicas) {
    rows.add(keyspace.name(), replicas.range().last())
        .set("first_token", replicas.range().first())
        .set("share", replicas.range().fraction())
        .set("replicas", replicas.current().members())
        .set(
            "pending",
            replicas.all().stream()
                .filter(member -> !replicas.current().contains(member.hostId()))
                .toList());
  }
}
