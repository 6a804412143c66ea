package io.colonnade.node.internal.cql.ddl;

import static io.colonnade.protocol.Identifiers.literal;
import static io.colonnade.protocol.Identifiers.quoteIfNeeded;
import static java.util.stream.Collectors.joining;

import io.colonnade.node.internal.cql.system.KeyspaceView;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.DroppedColumn;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableOptions;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The CQL that would create a keyspace, type or table again, laid out as Cassandra lays it out. */
final class SchemaText {
  private static final String INDENT = "    ";

  /** Cassandra's order, which is alphabetical but for {@code memtable}. */
  private static final List<String> OPTIONS =
      List.of(
          "additional_write_policy",
          "allow_auto_snapshot",
          "bloom_filter_fp_chance",
          "caching",
          "cdc",
          "comment",
          "compaction",
          "compression",
          "memtable",
          "crc_check_chance",
          "default_time_to_live",
          "extensions",
          "gc_grace_seconds",
          "incremental_backups",
          "max_index_interval",
          "memtable_flush_period_in_ms",
          "min_index_interval",
          "read_repair",
          "speculative_retry");

  private static final Set<String> TEXT_OPTIONS =
      Set.of("additional_write_policy", "comment", "memtable", "read_repair", "speculative_retry");

  private SchemaText() {}

  static String keyspace(KeyspaceView keyspace) {
    String name = quoteIfNeeded(keyspace.name());
    if (keyspace.isVirtual()) {
      return commentedOut("Keyspace " + name, "VIRTUAL KEYSPACE " + name + ";");
    }
    Map<String, String> replication = new LinkedHashMap<>();
    String strategy = keyspace.replication().getOrDefault("class", "");
    replication.put("class", strategy.substring(strategy.lastIndexOf('.') + 1));
    keyspace.replication().forEach(replication::putIfAbsent);
    return "CREATE KEYSPACE %s WITH replication = %s  AND durable_writes = %b;"
        .formatted(name, map(replication), keyspace.durableWrites());
  }

  static String type(UserType type) {
    List<String> fields = new ArrayList<>();
    for (int i = 0; i < type.fieldNames().size(); i++) {
      fields.add(quoteIfNeeded(type.fieldNames().get(i)) + " " + type.fieldTypes().get(i));
    }
    return "CREATE TYPE " + qualified(type.keyspace(), type.name()) + block(fields) + ";";
  }

  static String virtualTable(Table table) {
    String name = qualified(table.keyspace(), table.name());
    String body = body(table, declared(table).map(c -> declaration(table, c)).toList());
    return commentedOut(
        "Table " + name,
        "VIRTUAL TABLE "
            + name
            + body
            + with(clusteringOrder(table), Stream.of(option(table, "comment"))));
  }

  static String table(Table table) {
    return create(table, declared(table).map(c -> declaration(table, c)).toList(), Stream.empty());
  }

  /** Like {@link #table}, with the id, and with statements that replay the drops of columns. */
  static String tableWithInternals(Table table) {
    Map<String, DroppedColumn> dropped = table.droppedColumns();
    Stream<String> kept =
        declared(table).filter(c -> !dropped.containsKey(c.name())).map(c -> declaration(table, c));
    Stream<String> gone =
        dropped.values().stream()
            .map(DroppedColumn::definition)
            .map(c -> declaration(c.name(), c.type(), c.kind()));
    StringBuilder text =
        new StringBuilder(
            create(table, Stream.concat(kept, gone).toList(), Stream.of("ID = " + table.id())));
    String alter = "\nALTER TABLE " + qualified(table.keyspace(), table.name());
    for (DroppedColumn column : dropped.values()) {
      text.append(
          alter
              + " DROP "
              + quoteIfNeeded(column.name())
              + " USING TIMESTAMP "
              + column.droppedAtMicros()
              + ";");
      Column successor = table.column(column.name());
      if (successor != null) {
        text.append(alter + " ADD " + declaration(table, successor) + ";");
      }
    }
    return text.toString();
  }

  /** Among the static and among the regular columns, those of many cells come last. */
  private static Stream<Column> declared(Table table) {
    return table.columns().stream()
        .sorted(Comparator.comparing(Column::kind).thenComparing(Column::isMultiCell));
  }

  private static String create(Table table, List<String> columns, Stream<String> id) {
    return "CREATE TABLE "
        + qualified(table.keyspace(), table.name())
        + body(table, columns)
        + with(
            Stream.concat(id, clusteringOrder(table)),
            OPTIONS.stream().map(name -> option(table, name)));
  }

  private static String body(Table table, List<String> columns) {
    List<String> lines = new ArrayList<>(columns);
    if (!hasOneKeyColumn(table)) {
      String partitionKey = names(table.partitionKey());
      lines.add(
          "PRIMARY KEY ("
              + (table.partitionKey().size() > 1 ? "(" + partitionKey + ")" : partitionKey)
              + (table.clustering().isEmpty() ? "" : ", " + names(table.clustering()))
              + ")");
    }
    return block(lines);
  }

  private static boolean hasOneKeyColumn(Table table) {
    return table.partitionKey().size() + table.clustering().size() == 1;
  }

  private static String declaration(Table table, Column column) {
    return declaration(column.name(), column.type(), column.kind())
        + (column.isPartitionKey() && hasOneKeyColumn(table) ? " PRIMARY KEY" : "");
  }

  private static String declaration(String name, CqlType type, Column.Kind kind) {
    return quoteIfNeeded(name) + " " + type + (kind == Column.Kind.STATIC ? " static" : "");
  }

  private static Stream<String> clusteringOrder(Table table) {
    String order =
        table.clustering().stream()
            .map(column -> quoteIfNeeded(column.name()) + (column.descending() ? " DESC" : " ASC"))
            .collect(joining(", "));
    return order.isEmpty() ? Stream.empty() : Stream.of("CLUSTERING ORDER BY (" + order + ")");
  }

  private static String option(Table table, String name) {
    if (TableOptions.DEFAULTS.maps().containsKey(name)) {
      return name + " = " + map(table.options().map(name));
    }
    String value = table.options().value(name);
    return name + " = " + (TEXT_OPTIONS.contains(name) ? literal(value) : value);
  }

  private static String with(Stream<String> first, Stream<String> options) {
    return Stream.concat(first, options).collect(joining("\n" + INDENT + "AND ", " WITH ", ";"));
  }

  private static String block(List<String> lines) {
    return " (\n" + INDENT + String.join(",\n" + INDENT, lines) + "\n)";
  }

  private static String map(Map<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> literal(entry.getKey()) + ": " + literal(entry.getValue()))
        .collect(joining(", ", "{", "}"));
  }

  private static String names(List<Column> columns) {
    return columns.stream().map(column -> quoteIfNeeded(column.name())).collect(joining(", "));
  }

  private static String qualified(String keyspace, String name) {
    return quoteIfNeeded(keyspace) + "." + quoteIfNeeded(name);
  }

  private static String commentedOut(String subject, String structure) {
    return "/*\n"
        + subject
        + " is virtual, so CQL cannot create it. It looks like this:\n"
        + structure
        + "\n*/";
  }
}
