package io.colonnade.driver.internal.session;

import static java.util.Objects.requireNonNullElse;

import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.ColumnSchema;
import io.colonnade.driver.ColumnSchema.Kind;
import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Reads definitions from {@code system_schema}, when they are asked for. Its methods block. */
final class SchemaReader {
  private static final Comparator<Row> KEY_ORDER =
      Comparator.<Row>comparingInt(row -> Math.min(kindOf(row).ordinal(), Kind.STATIC.ordinal()))
          .thenComparingInt(row -> row.getInt("position"))
          .thenComparing(row -> text(row, "column_name"));

  private final Session session;

  SchemaReader(Session session) {
    this.session = session;
  }

  List<String> keyspaceNames() {
    return session.execute("SELECT keyspace_name FROM system_schema.keyspaces").stream()
        .map(row -> text(row, "keyspace_name"))
        .sorted()
        .toList();
  }

  Optional<KeyspaceSchema> read(String keyspace) {
    if (keyspace.isEmpty()) {
      return Optional.empty();
    }
    return select("replication", "keyspaces", keyspace)
        .first()
        .map(
            row ->
                new KeyspaceSchema(
                    keyspace,
                    Collections.unmodifiableMap(row.getMap(0, String.class, String.class)),
                    tables(keyspace),
                    userTypes(keyspace)));
  }

  private Map<String, TableSchema> tables(String keyspace) {
    Result tableRows = select("table_name, default_time_to_live", "tables", keyspace);
    Map<String, List<ColumnSchema>> columns = new HashMap<>();
    select("table_name, column_name, kind, position, type, clustering_order", "columns", keyspace)
        .stream()
        .sorted(KEY_ORDER)
        .forEach(
            row ->
                columns
                    .computeIfAbsent(text(row, "table_name"), name -> new ArrayList<>())
                    .add(column(row)));
    Map<String, TableSchema> tables = new TreeMap<>();
    for (Row row : tableRows) {
      String name = text(row, "table_name");
      List<ColumnSchema> own = columns.get(name);
      // It has no columns if it was dropped between the two reads.
      if (own != null) {
        tables.put(
            name,
            new TableSchema(keyspace, name, List.copyOf(own), row.isNull(1) ? 0 : row.getInt(1)));
      }
    }
    return Collections.unmodifiableMap(tables);
  }

  private Map<String, List<ColumnInfo>> userTypes(String keyspace) {
    Map<String, List<ColumnInfo>> types = new TreeMap<>();
    for (Row row : select("type_name, field_names, field_types", "types", keyspace)) {
      List<String> names = row.getList("field_names", String.class);
      List<String> fieldTypes = row.getList("field_types", String.class);
      types.put(
          text(row, "type_name"),
          IntStream.range(0, names.size())
              .mapToObj(i -> new ColumnInfo(names.get(i), fieldTypes.get(i)))
              .toList());
    }
    return Collections.unmodifiableMap(types);
  }

  private Result select(String columns, String table, String keyspace) {
    return session.execute(
        "SELECT " + columns + " FROM system_schema." + table + " WHERE keyspace_name = ?",
        keyspace);
  }

  private static ColumnSchema column(Row row) {
    return new ColumnSchema(
        text(row, "column_name"),
        text(row, "type"),
        kindOf(row),
        text(row, "clustering_order").equalsIgnoreCase("desc"));
  }

  private static Kind kindOf(Row row) {
    return Kind.valueOf(text(row, "kind").toUpperCase(Locale.ROOT));
  }

  private static String text(Row row, String column) {
    return requireNonNullElse(row.getString(column), "");
  }
}
