package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.schema.Resource;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.types.CqlType;

/** What plans of statements on stored tables share. */
public final class Plans {
  private Plans() {}

  /** Whether the table that a plan was made for is still there, and defined as it was. */
  public static boolean isCurrent(Table planned, Schema schema) {
    Table current = schema.tableByStorageId(planned.storageId());
    return current != null && current.definitionEpoch() == planned.definitionEpoch();
  }

  public static Resource resource(Table table) {
    return Resource.table(table.keyspace(), table.name());
  }

  /** A column of a result from this table. */
  public static ColumnSpec spec(Table table, String name, CqlType type) {
    return new ColumnSpec(table.keyspace(), table.name(), name, type);
  }
}
