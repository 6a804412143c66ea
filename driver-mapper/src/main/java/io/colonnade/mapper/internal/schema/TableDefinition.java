package io.colonnade.mapper.internal.schema;

import static io.colonnade.protocol.Identifiers.quoteIfNeeded;
import static java.util.stream.Collectors.joining;

import io.colonnade.driver.ColumnSchema.Kind;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Joined;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.model.Role;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table that an entity needs. */
record TableDefinition(Entity entity, List<ColumnDefinition> columns) {

  /**
   * A column that an entity needs.
   *
   * @param property null for a column of the mapper's own
   */
  record ColumnDefinition(String name, CqlType type, Kind kind, @Nullable Property property) {
    String cql() {
      return quoteIfNeeded(name) + " " + type.cqlName() + (kind == Kind.STATIC ? " STATIC" : "");
    }

    boolean descending() {
      return property != null && property.descending();
    }
  }

  static TableDefinition of(Entity entity) {
    Joined joined = entity.joined();
    Kind own = joined != null ? Kind.STATIC : Kind.REGULAR;
    List<ColumnDefinition> columns = new ArrayList<>();
    add(entity.keys(), Kind.PARTITION_KEY, columns);
    add(entity.clustering(), Kind.CLUSTERING, columns);
    add(entity.struct().with(Role.VALUE, Role.COUNTER, Role.VERSION), own, columns);
    if (joined != null) {
      add(joined.stored(), Kind.REGULAR, columns);
    }
    if (entity.hasExistsColumn()) {
      columns.add(new ColumnDefinition(Entity.EXISTS_COLUMN, NativeType.BOOLEAN, own, null));
    }
    if (entity.version() != null) {
      columns.add(new ColumnDefinition(Entity.WRITERS_COLUMN, NativeType.BLOB, own, null));
    }
    return new TableDefinition(entity, columns);
  }

  private static void add(List<Property> properties, Kind kind, List<ColumnDefinition> columns) {
    properties.forEach(
        property ->
            columns.add(
                new ColumnDefinition(property.column(), property.cqlType(), kind, property)));
  }

  List<ColumnDefinition> ofKind(Kind kind) {
    return columns.stream().filter(column -> column.kind() == kind).toList();
  }

  String createCql() {
    List<ColumnDefinition> clustering = ofKind(Kind.CLUSTERING);
    String key =
        "("
            + names(ofKind(Kind.PARTITION_KEY))
            + ")"
            + (clustering.isEmpty() ? "" : ", " + names(clustering));
    String order =
        clustering.stream()
            .map(column -> quoteIfNeeded(column.name()) + (column.descending() ? " DESC" : " ASC"))
            .collect(joining(", ", " WITH CLUSTERING ORDER BY (", ")"));
    return "CREATE TABLE IF NOT EXISTS %s (\n  %s,\n  PRIMARY KEY (%s)\n)%s"
        .formatted(
            entity.tableCql(),
            columns.stream().map(ColumnDefinition::cql).collect(joining(",\n  ")),
            key,
            clustering.stream().anyMatch(ColumnDefinition::descending) ? order : "");
  }

  private static String names(List<ColumnDefinition> columns) {
    return columns.stream().map(column -> quoteIfNeeded(column.name())).collect(joining(", "));
  }
}
