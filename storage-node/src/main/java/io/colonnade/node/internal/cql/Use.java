package io.colonnade.node.internal.cql;

import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.statement.VirtualTables;
import io.colonnade.protocol.message.Result;

/** USE, which sets the keyspace of a connection. */
record Use(String keyspace, VirtualTables virtualTables) implements Statement {
  @Override
  public void authorize(Access access) {
    // It reveals no more than system_schema does, which all may read.
  }

  @Override
  public void execute(Execution execution) {
    if (!virtualTables.hasKeyspace(keyspace)) {
      execution.schema().requireKeyspace(keyspace);
    }
    execution.client().use(keyspace);
    execution.onSuccess(new Result.SetKeyspace(keyspace));
  }
}
