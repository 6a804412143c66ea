package io.colonnade.node.internal.coordinator.round;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Placement;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes plans from the newest metadata. It throws {@code CqlException} if the table is gone. */
public final class Planner {
  /** A plan for the start of a range of tokens, as far as one set of replicas holds it. */
  public record Stretch(Plan plan, TokenRange tokens) {}

  private final Cluster cluster;
  private @Nullable String datacenter;

  Planner(Cluster cluster) {
    this.cluster = cluster;
  }

  public Plan plan(Table table, long token, Consistency level) {
    ClusterMetadata metadata = cluster.metadata();
    Table current = current(metadata, table);
    return plan(metadata, current, metadata.placement(table.keyspace()).replicas(token), level);
  }

  public Stretch plan(Table table, TokenRange tokens, Consistency level) {
    ClusterMetadata metadata = cluster.metadata();
    Table current = current(metadata, table);
    Placement placement = metadata.placement(table.keyspace());
    Replicas first = placement.replicas(tokens.first());
    long last = first.range().last();
    while (last < tokens.last() && areAlike(first, placement.replicas(last + 1))) {
      last = placement.replicas(last + 1).range().last();
    }
    return new Stretch(
        plan(metadata, current, first, level),
        new TokenRange(tokens.first(), Math.min(last, tokens.last())));
  }

  /** A plan for any two of these nodes, replicas or not, or for the only one. */
  public Plan planTwoCopies(ClusterMetadata metadata, Table table, List<Member> nodes) {
    Quorum two = new Quorum((1L << nodes.size()) - 1, Math.min(2, nodes.size()), null);
    return plan(metadata, table, nodes, nodes.size() < 2 ? Consistency.ONE : Consistency.TWO, two);
  }

  /** The table as the metadata has it. After a truncation, that is the new, empty one. */
  public static Table current(ClusterMetadata metadata, Table table) {
    Table current = metadata.schema().tableByStorageId(table.storageId());
    if (current != null) {
      return current;
    }
    current = metadata.schema().table(table.keyspace(), table.name());
    if (current == null || !current.id().equals(table.id())) {
      throw CqlException.invalid("Table " + table + " has been dropped.");
    }
    return current;
  }

  private Plan plan(ClusterMetadata metadata, Table table, Replicas replicas, Consistency level) {
    Quorum quorum = Quorum.of(replicas, level, datacenter(metadata));
    return plan(metadata, table, replicas.all(), level, quorum);
  }

  private Plan plan(
      ClusterMetadata metadata, Table table, List<Member> all, Consistency level, Quorum quorum) {
    if (all.size() > Long.SIZE) {
      throw CqlException.invalid(
          "Keyspace %s has %d replicas of one token, but the most is %d."
              .formatted(table.keyspace(), all.size(), Long.SIZE));
    }
    UUID selfId = cluster.selfId();
    String local = datacenter(metadata);
    long alive = 0;
    long self = 0;
    long nearby = 0;
    for (int i = 0; i < all.size(); i++) {
      Member member = all.get(i);
      boolean isSelf = member.hostId().equals(selfId);
      self |= isSelf ? 1L << i : 0;
      alive |= isSelf || cluster.isAlive(member) ? 1L << i : 0;
      nearby |= member.datacenter().equals(local) ? 1L << i : 0;
    }
    return new Plan(metadata.epoch(), table, all, level, quorum, alive, self, nearby);
  }

  /** A node never changes its data center. One that is no member has none. */
  private String datacenter(ClusterMetadata metadata) {
    if (datacenter == null) {
      Member self = metadata.member(cluster.selfId());
      if (self == null) {
        return "";
      }
      datacenter = self.datacenter();
    }
    return datacenter;
  }

  private static boolean areAlike(Replicas a, Replicas b) {
    return a.next() == null && b.next() == null && idsOf(a).equals(idsOf(b));
  }

  private static Set<UUID> idsOf(Replicas replicas) {
    Set<UUID> ids = new HashSet<>();
    replicas.all().forEach(member -> ids.add(member.hostId()));
    return ids;
  }
}
