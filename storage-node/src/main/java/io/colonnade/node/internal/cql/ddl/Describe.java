package io.colonnade.node.internal.cql.ddl;

import static io.colonnade.protocol.Identifiers.quoteIfNeeded;
import static io.colonnade.protocol.types.NativeType.TEXT;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.cql.ddl.Elements.Element;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeClusterContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeContext;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.system.Listing;
import io.colonnade.node.internal.cql.system.SystemTables;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * {@code DESCRIBE}, which any client may run, as in Cassandra.
 *
 * @param keyspace the one in use, if any
 */
record Describe(
    DescribeContext describe, @Nullable String keyspace, Cluster cluster, SystemTables systemTables)
    implements Statement {

  private static final Listing RESULT = Listing.of("system", "describe");
  private static final Listing NAMES =
      RESULT.with("keyspace_name", TEXT).with("type", TEXT).with("name", TEXT);
  private static final Listing DEFINITIONS = NAMES.with("create_statement", TEXT);
  private static final Listing CLUSTER =
      RESULT.with("cluster", TEXT).with("partitioner", TEXT).with("snitch", TEXT);
  private static final Listing CLUSTER_WITH_RANGES =
      CLUSTER.with("range_ownership", new MapType(TEXT, new ListType(TEXT, true), true));

  /** A paging state is the schema's version and then the number of rows already sent. */
  private static final int PAGING_STATE_BYTES = 2 * Long.BYTES + Integer.BYTES;

  @Override
  public void authorize(Access access) {}

  @Override
  public void execute(Execution execution) {
    execution.onSuccess(
        describe.described() instanceof DescribeClusterContext
            ? describeCluster()
            : describeElements(execution));
  }

  private Rows describeElements(Execution execution) {
    Schema schema = execution.schema();
    List<Element> all =
        new Elements(systemTables.keyspaces(schema), keyspace, describe.INTERNALS() != null)
            .find(describe.described())
            .toList();
    int from = offset(execution.options().pagingState(), schema.version(), all.size());
    int pageSize = execution.options().pageSize();
    int to = pageSize > 0 && pageSize < all.size() - from ? from + pageSize : all.size();
    boolean namesOnly = Elements.isListing(describe.described());
    List<List<String>> rows =
        all.subList(from, to).stream()
            .map(
                element ->
                    List.of(
                        quoteIfNeeded(element.keyspace()),
                        element.kind(),
                        quoteIfNeeded(element.name()),
                        namesOnly ? "" : element.cql().get()))
            .toList();
    return (namesOnly ? NAMES : DEFINITIONS)
        .rows(rows, to < all.size() ? pagingState(schema.version(), to) : null);
  }

  private static byte[] pagingState(UUID version, int offset) {
    return new BinaryWriter().writeUuid(version).writeInt(offset).toByteArray();
  }

  private static int offset(byte @Nullable [] pagingState, UUID version, int rowCount) {
    if (pagingState == null) {
      return 0;
    }
    if (pagingState.length == PAGING_STATE_BYTES) {
      BinaryReader in = new BinaryReader(pagingState);
      if (!in.readUuid().equals(version)) {
        throw CqlException.invalid(
            "The schema changed between two pages of DESCRIBE. Run it again");
      }
      int offset = in.readInt();
      if (offset >= 0 && offset <= rowCount) {
        return offset;
      }
    }
    throw CqlException.protocol("The paging state does not come from this DESCRIBE");
  }

  private Rows describeCluster() {
    ClusterMetadata metadata = cluster.metadata();
    List<Object> row =
        new ArrayList<>(
            List.of(SystemTables.clusterName(metadata), "Murmur3Partitioner", "NodeSettings"));
    if (keyspace == null || SystemTables.isReserved(keyspace)) {
      return CLUSTER.rows(List.of(row), null);
    }
    Map<Long, List<Member>> owners = new LinkedHashMap<>();
    for (Replicas replicas : metadata.placement(keyspace).ranges()) {
      long last = replicas.range().last();
      if (metadata.members().stream().anyMatch(member -> member.tokens().contains(last))) {
        owners.put(last, replicas.current().members());
      }
    }
    row.add(owners);
    return CLUSTER_WITH_RANGES.rows(List.of(row), null);
  }
}
