package io.colonnade.node.internal.cql.select;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Plans;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import java.util.function.Function;

/** The rows of an ordinary table, read at the request's consistency level. */
record StoredRows(Table table, Function<Loop, Coordinator> coordinators) implements RowSource {
  @Override
  public boolean isCurrent(Schema schema) {
    return Plans.isCurrent(table, schema);
  }

  @Override
  public void authorize(Access access) {
    access.require(Permission.SELECT, Plans.resource(table));
  }

  @Override
  public void read(Execution execution, ReadCommand command, Callback<ReadResult> callback) {
    coordinators
        .apply(execution.client().loop())
        .read(table, command, execution.options().consistency(), callback);
  }
}
