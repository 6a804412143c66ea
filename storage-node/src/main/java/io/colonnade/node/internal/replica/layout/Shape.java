package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.List;

/** What a table's definition says about the entries that it can have. */
public final class Shape {
  private Shape() {}

  /** Whether a whole partition is its head. */
  public static boolean isOneEntry(Table table) {
    return !isClustered(table) && !storesElements(table);
  }

  static boolean isClustered(Table table) {
    return !table.clustering().isEmpty();
  }

  static boolean hasDroppedColumns(Table table) {
    return table.columnIdLimit() != table.columns().size();
  }

  /** Whether the row in the head can have elements that a read should see. */
  static boolean headHasElements(Table table) {
    return anyMultiCell(isClustered(table) ? table.staticColumns() : table.regularColumns());
  }

  static boolean rowsHaveElements(Table table) {
    return anyMultiCell(table.regularColumns());
  }

  /** Whether any element can be stored, those of dropped columns included. */
  static boolean storesElements(Table table) {
    return headHasElements(table) || rowsHaveElements(table) || hasDroppedColumns(table);
  }

  private static boolean anyMultiCell(List<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).isMultiCell()) {
        return true;
      }
    }
    return false;
  }
}
