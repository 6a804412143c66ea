package io.colonnade.node.internal.cql.system;

import static io.colonnade.node.internal.cql.system.SystemTables.SCHEMA;
import static io.colonnade.node.internal.cql.system.SystemTables.VIRTUAL_SCHEMA;

import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.DroppedColumn;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableOptions;
import io.colonnade.protocol.types.UserType;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code system_schema} and {@code system_virtual_schema}, from which drivers learn the schema. */
final class SchemaTables {
  private static final String KEYSPACE = "keyspace_name text";
  private static final String TABLE = "table_name text";
  private static final String COLUMN = "column_name text";
  private static final String ARGUMENTS = "argument_types frozen<list<text>>";
  private static final String LEFT_OUT = "Empty: the node does not have this feature";

  private static final String[] COLUMN_COLUMNS = {
    "clustering_order text", "column_name_bytes blob", "kind text", "position int", "type text"
  };

  private static final String[] OPTION_COLUMNS = {
    "additional_write_policy text",
    "allow_auto_snapshot boolean",
    "bloom_filter_fp_chance double",
    "caching frozen<map<text, text>>",
    "cdc boolean",
    "comment text",
    "compaction frozen<map<text, text>>",
    "compression frozen<map<text, text>>",
    "crc_check_chance double",
    "dclocal_read_repair_chance double",
    "default_time_to_live int",
    "extensions frozen<map<text, blob>>",
    "gc_grace_seconds int",
    "id uuid",
    "incremental_backups boolean",
    "max_index_interval int",
    "memtable text",
    "memtable_flush_period_in_ms int",
    "min_index_interval int",
    "read_repair text",
    "read_repair_chance double",
    "speculative_retry text"
  };

  /** Cassandra leaves these null until they differ from their defaults. */
  private static final Set<String> NULL_BY_DEFAULT =
      Set.of("allow_auto_snapshot", "cdc", "incremental_backups", "memtable");

  private final Supplier<Collection<KeyspaceView>> keyspaces;

  SchemaTables(Supplier<Collection<KeyspaceView>> keyspaces) {
    this.keyspaces = keyspaces;
  }

  List<SystemTable> tables() {
    return Stream.of(ordinary(), virtual(), leftOut()).flatMap(List::stream).toList();
  }

  private List<SystemTable> ordinary() {
    return List.of(
        SystemTable.define(SCHEMA, "keyspaces", "Keyspaces")
            .key(KEYSPACE)
            .columns("durable_writes boolean", "replication frozen<map<text, text>>")
            .rows(rows -> keyspaces(rows, false).forEach(keyspace -> addKeyspace(rows, keyspace))),
        SystemTable.define(SCHEMA, "tables", "Tables and their options")
            .key(KEYSPACE, TABLE)
            .columns(OPTION_COLUMNS)
            .columns("flags frozen<set<text>>")
            .rows(forEachTable(false, SchemaTables::addTable)),
        SystemTable.define(SCHEMA, "columns", "The columns of each table")
            .key(KEYSPACE, TABLE, COLUMN)
            .columns(COLUMN_COLUMNS)
            .rows(forEachTable(false, SchemaTables::addColumns)),
        SystemTable.define(SCHEMA, "dropped_columns", "The columns that each table once had")
            .key(KEYSPACE, TABLE, COLUMN)
            .columns("dropped_time timestamp", "kind text", "type text")
            .rows(forEachTable(false, SchemaTables::addDroppedColumns)),
        SystemTable.define(SCHEMA, "types", "User types")
            .key(KEYSPACE, "type_name text")
            .columns("field_names frozen<list<text>>", "field_types frozen<list<text>>")
            .rows(rows -> keyspaces(rows, false).forEach(keyspace -> addTypes(rows, keyspace))));
  }

  private List<SystemTable> virtual() {
    return List.of(
        SystemTable.define(VIRTUAL_SCHEMA, "keyspaces", "Virtual keyspaces")
            .key(KEYSPACE)
            .rows(rows -> keyspaces(rows, true).forEach(keyspace -> rows.add(keyspace.name()))),
        SystemTable.define(VIRTUAL_SCHEMA, "tables", "Virtual tables")
            .key(KEYSPACE, TABLE)
            .columns("comment text")
            .rows(
                forEachTable(
                    true,
                    (rows, table) ->
                        rows.add(table.keyspace(), table.name())
                            .set("comment", table.options().value("comment")))),
        SystemTable.define(VIRTUAL_SCHEMA, "columns", "The columns of each virtual table")
            .key(KEYSPACE, TABLE, COLUMN)
            .columns(COLUMN_COLUMNS)
            .rows(forEachTable(true, SchemaTables::addColumns)));
  }

  private static List<SystemTable> leftOut() {
    return List.of(
        SystemTable.define(SCHEMA, "aggregates", LEFT_OUT)
            .key(KEYSPACE, "aggregate_name text", ARGUMENTS)
            .columns("final_func text", "initcond text", "return_type text")
            .columns("state_func text", "state_type text")
            .alwaysEmpty(),
        SystemTable.define(SCHEMA, "column_masks", LEFT_OUT)
            .key(KEYSPACE, TABLE, COLUMN)
            .columns("function_argument_nulls frozen<list<boolean>>")
            .columns("function_argument_types frozen<list<text>>")
            .columns("function_argument_values frozen<list<text>>")
            .columns("function_keyspace text", "function_name text")
            .alwaysEmpty(),
        SystemTable.define(SCHEMA, "functions", LEFT_OUT)
            .key(KEYSPACE, "function_name text", ARGUMENTS)
            .columns("argument_names frozen<list<text>>", "body text")
            .columns("called_on_null_input boolean", "language text", "return_type text")
            .alwaysEmpty(),
        SystemTable.define(SCHEMA, "indexes", LEFT_OUT)
            .key(KEYSPACE, TABLE, "index_name text")
            .columns("kind text", "options frozen<map<text, text>>")
            .alwaysEmpty(),
        SystemTable.define(SCHEMA, "triggers", LEFT_OUT)
            .key(KEYSPACE, TABLE, "trigger_name text")
            .columns("options frozen<map<text, text>>")
            .alwaysEmpty(),
        SystemTable.define(SCHEMA, "views", LEFT_OUT)
            .key(KEYSPACE, "view_name text")
            .columns(OPTION_COLUMNS)
            .columns("base_table_id uuid", "base_table_name text")
            .columns("include_all_columns boolean", "where_clause text")
            .alwaysEmpty());
  }

  private Stream<KeyspaceView> keyspaces(RowList rows, boolean virtual) {
    return keyspaces.get().stream()
        .filter(keyspace -> keyspace.isVirtual() == virtual && rows.wants(keyspace.name()));
  }

  private Consumer<RowList> forEachTable(boolean virtual, BiConsumer<RowList, Table> add) {
    return rows ->
        keyspaces(rows, virtual)
            .flatMap(keyspace -> keyspace.tables().stream())
            .forEach(table -> add.accept(rows, table));
  }

  private static void addKeyspace(RowList rows, KeyspaceView keyspace) {
    rows.add(keyspace.name())
        .set("durable_writes", keyspace.durableWrites())
        .set("replication", keyspace.replication());
  }

  private static void addTable(RowList rows, Table table) {
    rows.add(table.keyspace(), table.name())
        .set("id", table.id())
        .set("flags", table.isCounter() ? List.of("compound", "counter") : List.of("compound"))
        .set("dclocal_read_repair_chance", 0.0)
        .set("read_repair_chance", 0.0);
    TableOptions.DEFAULTS
        .maps()
        .keySet()
        .forEach(name -> rows.set(name, table.options().map(name)));
    TableOptions.DEFAULTS
        .values()
        .forEach(
            (name, usual) -> {
              String value = table.options().value(name);
              if (!value.equals(usual) || !NULL_BY_DEFAULT.contains(name)) {
                rows.parse(name, value);
              }
            });
  }

  private static void addColumns(RowList rows, Table table) {
    for (Column column : table.columns()) {
      String order = column.descending() ? "desc" : "asc";
      rows.add(table.keyspace(), table.name(), column.name())
          .set("clustering_order", column.isClustering() ? order : "none")
          .set("column_name_bytes", Values.ofText(column.name()))
          .set("kind", column.kind().name().toLowerCase(Locale.ROOT))
          .set("position", column.position())
          .set("type", column.type());
    }
  }

  private static void addDroppedColumns(RowList rows, Table table) {
    for (DroppedColumn column : table.droppedColumns().values()) {
      rows.add(table.keyspace(), table.name(), column.name())
          .set("dropped_time", column.droppedAtMicros() / 1_000)
          .set("kind", column.definition().kind().name().toLowerCase(Locale.ROOT))
          .set("type", column.definition().type());
    }
  }

  private static void addTypes(RowList rows, KeyspaceView keyspace) {
    for (UserType type : keyspace.types()) {
      rows.add(keyspace.name(), type.name())
          .set("field_names", type.fieldNames())
          .set("field_types", type.fieldTypes());
    }
  }
}
