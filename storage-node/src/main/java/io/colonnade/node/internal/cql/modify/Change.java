package io.colonnade.node.internal.cql.modify;

import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.data.PartitionKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A modification with its values bound. */
public record Change(Modification plan, Inputs inputs) {
  public static Change of(
      Modification plan, byte[] @Nullable [] values, Execution execution, long nowSeconds) {
    return new Change(
        plan, new Inputs(plan.values().apply(values), execution.generator(), nowSeconds));
  }

  List<PartitionKey> keys() {
    return plan.where().keys(inputs);
  }
}
