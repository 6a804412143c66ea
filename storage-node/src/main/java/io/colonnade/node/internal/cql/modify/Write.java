package io.colonnade.node.internal.cql.modify;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Plans;
import io.colonnade.node.internal.cql.term.Variables;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.error.WriteType;
import java.util.List;
import java.util.function.Function;

/** An INSERT, UPDATE or DELETE as a statement of its own. */
public final class Write extends WriteStatement {
  private final Modification plan;

  /** Whether it is one blind write to one partition, which needs none of the general machinery. */
  private final boolean direct;

  public Write(Modification plan, Variables variables, Function<Loop, Coordinator> coordinators) {
    super(variables, plan.table(), coordinators);
    this.plan = plan;
    this.direct =
        !plan.conditions().isPresent()
            && !plan.readsFirst()
            && !plan.table().isCounter()
            && !plan.where().hasPartitionIn();
  }

  public Modification plan() {
    return plan;
  }

  @Override
  public boolean isCurrent(Schema schema) {
    return Plans.isCurrent(plan.table(), schema);
  }

  @Override
  public void authorize(Access access) {
    plan.authorize(access);
  }

  @Override
  public void execute(Execution execution) {
    long now = execution.nowSeconds();
    Change change = Change.of(plan, execution.values(), execution, now);
    Coordinator coordinator = coordinator(execution);
    if (direct) {
      writeDirectly(change, new Writer(execution.timestamp(), now, false), coordinator, execution);
    } else if (plan.conditions().isPresent()) {
      new ConditionalWrite(List.of(change), false, now).start(coordinator, execution);
    } else {
      Writer writer = new Writer(execution.timestamp(), now, false);
      new PlainWrite(List.of(change), WriteType.SIMPLE, writer, coordinator, execution).start();
    }
  }

  private void writeDirectly(
      Change change, Writer writer, Coordinator coordinator, Execution execution) {
    PartitionKey key = change.keys().get(0);
    PartitionBuilder builder = new PartitionBuilder(key);
    plan.apply(builder, Partition.empty(key), change.inputs(), writer);
    Partition update = builder.build();
    coordinator.write(
        update.isEmpty() ? List.of() : List.of(new Mutation(plan.table(), update)),
        WriteType.SIMPLE,
        execution.options().consistency(),
        new Acknowledgement(execution));
  }
}
