package io.colonnade.node.internal.cql.select;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.VirtualTable;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import java.util.function.Function;

/** Where a SELECT's rows come from: the replicas, or a virtual table. */
public interface RowSource {

  Table table();

  boolean isCurrent(Schema schema);

  void authorize(Access access);

  /** Answers with merged, live rows, possibly before it returns. */
  void read(Execution execution, ReadCommand command, Callback<ReadResult> callback);

  static RowSource stored(Table table, Function<Loop, Coordinator> coordinators) {
    return new StoredRows(table, coordinators);
  }

  static RowSource virtual(VirtualTable table) {
    return new VirtualRows(table);
  }
}
