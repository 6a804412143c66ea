package io.colonnade.node.internal.schema;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.UserType;

/** What a table may look like. The refusals, and their error classes, are Cassandra's. */
final class TableRules {
  private TableRules() {}

  static void checkNew(Table table) {
    for (Column column : table.columns()) {
      checkColumn(table, column.name(), column.type(), column.isStatic());
      if (column.isPrimaryKey()) {
        checkKey(table, column);
      } else if (table.isCounter() && column.type() != NativeType.COUNTER) {
        throw CqlException.invalid(mixedCounters(table, column.name()));
      }
    }
    checkOptions(table, table.options());
  }

  static void checkAdded(Table table, ColumnDefinition column) {
    checkColumn(table, column.name(), column.type(), column.kind() == Column.Kind.STATIC);
    DroppedColumn dropped = table.droppedColumns().get(column.name());
    if (dropped != null) {
      checkAddedAgain(table, column, dropped.definition());
    }
    if (table.isCounter() != (column.type() == NativeType.COUNTER)) {
      throw CqlException.config(mixedCounters(table, column.name()));
    }
  }

  static void checkDropped(Table table, Column column) {
    if (column.isPrimaryKey()) {
      throw invalid(table, column.name(), "is part of the primary key, and cannot be dropped");
    }
    if (column.type() instanceof UserType && column.isMultiCell()) {
      throw invalid(table, column.name(), "has a non-frozen user type, and cannot be dropped");
    }
  }

  static void checkOptions(Table table, TableOptions options) {
    if (table.isCounter() && options.defaultTtlSeconds() > 0) {
      throw CqlException.invalid(
          "Counters do not expire, so " + table + " cannot have a default_time_to_live");
    }
  }

  private static void checkColumn(Table table, String name, CqlType type, boolean isStatic) {
    Types.checkSize(type, "Column " + table + "." + name);
    if (isStatic && table.clustering().isEmpty()) {
      throw invalid(table, name, "cannot be static in a table without clustering columns");
    }
    if (Types.nestsCells(type)) {
      throw invalid(
          table, name, "must be frozen, since " + type + " holds a non-frozen collection");
    }
  }

  private static void checkKey(Table table, Column column) {
    CqlType type = column.type();
    if (type.isMultiCell()) {
      throw invalid(
          table, column.name(), "is part of the primary key, so " + type + " must be frozen");
    }
    if (type == NativeType.COUNTER || type.containsDuration()) {
      throw invalid(
          table, column.name(), "cannot be part of the primary key with the type " + type);
    }
  }

  /**
   * Old cells cannot resurface here, since the new column has a new id. These refusals only keep a
   * migration that passes on this node from failing on Cassandra.
   */
  private static void checkAddedAgain(Table table, ColumnDefinition column, ColumnDefinition old) {
    if (!Types.canReplace(column.type(), old.type())) {
      throw invalid(
          table,
          column.name(),
          "was dropped as " + old.type() + ", and cannot return as " + column.type());
    }
    if (column.kind() != old.kind()) {
      String kind = old.kind() == Column.Kind.STATIC ? "static" : "regular";
      throw invalid(
          table, column.name(), "was dropped as a " + kind + " column, and must return as one");
    }
    if (table.isCounter()) {
      throw invalid(table, column.name(), "was a counter, and cannot return once dropped");
    }
  }

  private static String mixedCounters(Table table, String column) {
    return "Column %s.%s does not fit: outside the primary key, either all columns are counters or none is"
        .formatted(table, column);
  }

  private static CqlException invalid(Table table, String column, String problem) {
    return CqlException.invalid("Column " + table + "." + column + " " + problem);
  }
}
