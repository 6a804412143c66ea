package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.QueryOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Changes to one partition that are applied together, if the conditions of all of them hold. */
final class ConditionalWrite implements Coordinator.Decision {
  private final List<Change> changes;
  private final boolean batch;
  private final long nowSeconds;
  private final Table table;
  private final PartitionKey key;
  private final List<Predicate<Partition>> tests = new ArrayList<>();
  private final Map<Clustering, Conditions.Kind> testedRows = new TreeMap<>();
  private Conditions.Kind testedStatics = Conditions.Kind.NONE;

  /** Binds and checks the conditions, so that a bad value fails before any replica is asked. */
  ConditionalWrite(List<Change> changes, boolean batch, long nowSeconds) {
    this.changes = changes;
    this.batch = batch;
    this.nowSeconds = nowSeconds;
    this.table = changes.get(0).plan().table();
    this.key = onlyKey(changes.get(0));
    for (Change change : changes) {
      if (!onlyKey(change).equals(key)) {
        throw invalid("A batch with conditions must keep to one partition");
      }
      if (change.plan().conditions().isPresent()) {
        addTests(change);
      } else {
        change.plan().checkClustering(change.inputs());
      }
    }
  }

  void start(Coordinator coordinator, Execution execution) {
    Refusal refusal = new Refusal(changes, batch, testedRows.keySet());
    QueryOptions options = execution.options();
    coordinator.compareAndSet(
        table,
        readCommand(refusal),
        this,
        options.serialConsistency(),
        options.consistency(),
        execution.then(
            outcome ->
                execution.onSuccess(
                    outcome.applied()
                        ? Refusal.applied(table)
                        : refusal.describe(outcome.current()))));
  }

  @Override
  public @Nullable Partition decide(Partition current, long timestamp) {
    for (Predicate<Partition> test : tests) {
      if (!test.test(current)) {
        return null;
      }
    }
    Writer writer = new Writer(timestamp, nowSeconds, true);
    PartitionBuilder update = new PartitionBuilder(key);
    changes.forEach(change -> change.plan().apply(update, current, change.inputs(), writer));
    return update.build();
  }

  /** With static conditions alone it reads one row, since the refusal shows if there is any. */
  private ReadCommand readCommand(Refusal refusal) {
    List<Slice> slices = new ArrayList<>();
    List<Column> columns = new ArrayList<>(refusal.columnsRead());
    testedRows.keySet().forEach(row -> slices.add(Slice.row(row)));
    for (Change change : changes) {
      if (change.plan().readsFirst()) {
        slices.addAll(change.plan().rowsToRead(change.inputs()));
        change.plan().columnsToRead().forEach(columns::add);
      }
    }
    ReadCommand command =
        slices.isEmpty()
            ? ReadCommand.of(key, ReadCommand.ALL_ROWS, nowSeconds).withLimits(1, 1)
            : ReadCommand.of(key, slices, nowSeconds);
    return command.withColumns(ColumnFilter.of(columns));
  }

  private void addTests(Change change) {
    Modification plan = change.plan();
    Conditions conditions = plan.conditions();
    Clustering row = plan.where().namesRows() ? plan.where().rows(change.inputs()).get(0) : null;
    if (conditions.kind() != Conditions.Kind.COLUMNS) {
      boolean wanted = conditions.kind() == Conditions.Kind.EXISTS;
      claim(row, conditions.kind());
      tests.add(current -> Modification.find(current, row).isEmpty() != wanted);
    }
    for (Condition condition : conditions.tests()) {
      Clustering place = condition.column().isStatic() ? null : row;
      Predicate<Row> test = condition.bind(change.inputs());
      claim(place, Conditions.Kind.COLUMNS);
      tests.add(current -> test.test(Modification.find(current, place)));
    }
  }

  /** Notes the kind of condition on a row, or with none on the static row. */
  private void claim(@Nullable Clustering row, Conditions.Kind kind) {
    Conditions.Kind earlier = row == null ? testedStatics : testedRows.put(row, kind);
    if (earlier != null && earlier != Conditions.Kind.NONE && earlier != kind) {
      throw invalid(
          "One row can have only one of IF EXISTS, IF NOT EXISTS and conditions on columns");
    }
    if (row == null) {
      testedStatics = kind;
    }
  }

  private static PartitionKey onlyKey(Change change) {
    Where where = change.plan().where();
    if (where.hasPartitionIn() || where.hasClusteringIn()) {
      throw invalid("IN cannot be used in a conditional write");
    }
    return change.keys().get(0);
  }
}
