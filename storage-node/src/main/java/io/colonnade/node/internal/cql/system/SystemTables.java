package io.colonnade.node.internal.cql.system;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cql.statement.VirtualTable;
import io.colonnade.node.internal.cql.statement.VirtualTables;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All system tables of one node. Safe to use from any loop. */
public final class SystemTables implements VirtualTables {
  static final String SYSTEM = "system";
  static final String AUTH = "system_auth";
  static final String SCHEMA = "system_schema";
  static final String TRACES = "system_traces";
  public static final String VIEWS = "system_views";
  static final String VIRTUAL_SCHEMA = "system_virtual_schema";

  /** With one that only Cassandra has, which is kept free so that a schema works on both. */
  private static final Set<String> RESERVED =
      Set.of(SYSTEM, SCHEMA, TRACES, VIEWS, VIRTUAL_SCHEMA, AUTH, "system_distributed");

  private static final Map<String, String> LOCAL =
      Map.of("class", "org.apache.cassandra.locator.LocalStrategy");

  private final Cluster cluster;
  private final Traces traces;
  private final Map<String, Map<String, SystemTable>> byKeyspace = new TreeMap<>();

  /** {@code views} are served beside the built-in tables. */
  public SystemTables(
      Environment environment, Cluster cluster, Messaging messaging, List<SystemTable> views) {
    this.cluster = cluster;
    this.traces = new Traces(environment, cluster, messaging);
    add(views);
    add(traces.tables());
    add(new AuthTables(() -> cluster.metadata().schema().roles()).tables());
    add(new ClusterViews(cluster).tables());
    add(new NodeTables(cluster).tables());
    add(new SchemaTables(this::keyspaces).tables());
  }

  private void add(List<SystemTable> tables) {
    for (SystemTable table : tables) {
      byKeyspace
          .computeIfAbsent(table.table().keyspace(), name -> new TreeMap<>())
          .put(table.table().name(), table);
    }
  }

  public Traces traces() {
    return traces;
  }

  /** Whether only the node itself may have a keyspace of this name, in any case. */
  public static boolean isReserved(String keyspace) {
    return RESERVED.contains(keyspace.toLowerCase(Locale.ROOT));
  }

  /** The cluster's name as clients are told it. Drivers use it to notice a stranger among nodes. */
  public static String clusterName(ClusterMetadata metadata) {
    return "Colonnade " + metadata.clusterId().toString().substring(0, 8);
  }

  @Override
  public boolean hasKeyspace(String keyspace) {
    return byKeyspace.containsKey(keyspace);
  }

  @Override
  public @Nullable VirtualTable table(String keyspace, String name) {
    return byKeyspace.getOrDefault(keyspace, Map.of()).get(name);
  }

  /** The system keyspaces and those of {@code schema}, by name. */
  public SortedMap<String, KeyspaceView> keyspaces(Schema schema) {
    SortedMap<String, KeyspaceView> all = new TreeMap<>();
    schema.keyspaces().forEach(keyspace -> all.put(keyspace.name(), KeyspaceView.of(keyspace)));
    byKeyspace.forEach(
        (name, tables) -> {
          boolean virtual = name.equals(VIEWS) || name.equals(VIRTUAL_SCHEMA);
          List<Table> definitions = tables.values().stream().map(SystemTable::table).toList();
          all.put(
              name,
              new KeyspaceView(name, virtual ? Map.of() : LOCAL, true, List.of(), definitions));
        });
    return all;
  }

  private Collection<KeyspaceView> keyspaces() {
    return keyspaces(cluster.metadata().schema()).values();
  }
}
