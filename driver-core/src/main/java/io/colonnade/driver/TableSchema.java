package io.colonnade.driver;

import java.util.List;
import java.util.Optional;

/**
 * A snapshot of a table's definition.
 *
 * @param columns the partition key and the clustering columns in key order, then the rest by name
 * @param defaultTtlSeconds the table's default time to live, or 0
 */
public record TableSchema(
    String keyspace, String name, List<ColumnSchema> columns, int defaultTtlSeconds) {
  /** The column of that name. */
  public Optional<ColumnSchema> column(String columnName) {
    return columns.stream().filter(column -> column.name().equals(columnName)).findFirst();
  }

  /** The columns of the partition key, in order. */
  public List<ColumnSchema> partitionKey() {
    return ofKind(ColumnSchema.Kind.PARTITION_KEY);
  }

  /** The clustering columns, in order. */
  public List<ColumnSchema> clustering() {
    return ofKind(ColumnSchema.Kind.CLUSTERING);
  }

  private List<ColumnSchema> ofKind(ColumnSchema.Kind kind) {
    return columns.stream().filter(column -> column.kind() == kind).toList();
  }
}
