package io.colonnade.driver;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A snapshot of a keyspace's definition. Names are exact, without quotes.
 *
 * @param replication the strategy's {@code class} and its options
 * @param userTypes the fields of each user type
 */
public record KeyspaceSchema(
    String name,
    Map<String, String> replication,
    Map<String, TableSchema> tables,
    Map<String, List<ColumnInfo>> userTypes) {
  /** The table of that name. */
  public Optional<TableSchema> table(String tableName) {
    return Optional.ofNullable(tables.get(tableName));
  }
}
