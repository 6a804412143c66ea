package io.colonnade.node.internal.cql.modify;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.term.Variables;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.Columns;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a lone modification and a batch share: their markers, and the way to a coordinator. */
abstract class WriteStatement implements Statement {
  private final Columns variables;
  private final int[] partitionKeyIndexes;
  private final BitSet nullableLists;
  private final Function<Loop, Coordinator> coordinators;

  /** With no table to route by, drivers are told of no markers for the partition key. */
  WriteStatement(
      Variables variables, @Nullable Table routedBy, Function<Loop, Coordinator> coordinators) {
    this.variables = variables.toColumns();
    this.partitionKeyIndexes =
        routedBy == null ? new int[0] : variables.partitionKeyIndexes(routedBy);
    this.nullableLists = variables.nullableLists();
    this.coordinators = coordinators;
  }

  @Override
  public final Columns variables() {
    return variables;
  }

  @Override
  public final int[] partitionKeyIndexes() {
    return partitionKeyIndexes.clone();
  }

  @Override
  public final boolean admitsNullElements(int marker) {
    return nullableLists.get(marker);
  }

  final Coordinator coordinator(Execution execution) {
    return coordinators.apply(execution.client().loop());
  }
}
