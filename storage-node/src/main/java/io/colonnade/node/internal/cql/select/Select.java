package io.colonnade.node.internal.cql.select;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.INT;

import io.colonnade.node.internal.cql.parse.CqlParser.IntegerContext;
import io.colonnade.node.internal.cql.parse.CqlParser.SelectContext;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.Receiver;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.QueryOptions;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A planned SELECT. {@link Scan} runs it. */
public final class Select implements Statement {
  final RowSource source;
  final Selection selection;
  final Where where;
  final Ordering ordering;
  final @Nullable Grouping grouping;
  final boolean distinct;
  final ColumnsWanted columns;

  /** Whether a partition with static values and no rows shows as one row. */
  final boolean showsLoneStatics;

  private final List<Consumer<Inputs>> valueChecks;
  private final @Nullable Term limit;
  private final @Nullable Term perPartitionLimit;
  private final @Nullable String warning;
  private final Columns variables;
  private final int[] partitionKeyIndexes;

  /** Checks and plans a statement, or throws. */
  public Select(SelectContext select, RowSource source, Planning planning) {
    this.source = source;
    selection = new Selection(planning, select);
    valueChecks = planning.valueChecks();
    where = Where.of(planning, select.where());
    distinct = select.DISTINCT() != null;
    ordering = Ordering.of(planning, select.ordering(), where);
    if (!select.groups.isEmpty()) {
      grouping = Grouping.of(planning, select.groups, where);
    } else {
      grouping = selection.aggregations().isEmpty() ? null : Grouping.EVERYTHING;
    }
    limit = compileLimit(planning, select.limit, "[limit]");
    perPartitionLimit = compileLimit(planning, select.perPartitionLimit, "[per_partition_limit]");
    SelectRules.check(this, select);
    columns =
        select.star != null
            ? ColumnsWanted.ALL
            : ColumnsWanted.of(planning, where.filteredColumns());
    showsLoneStatics =
        !where.restricts(Column.Kind.CLUSTERING) && !where.restricts(Column.Kind.REGULAR);
    warning = grouping == null ? null : aggregateWarning(where);
    variables = planning.variables().toColumns();
    partitionKeyIndexes = planning.variables().partitionKeyIndexes(source.table());
  }

  @Override
  public Columns variables() {
    return variables;
  }

  @Override
  public int[] partitionKeyIndexes() {
    return partitionKeyIndexes.clone();
  }

  @Override
  public Columns resultColumns() {
    return selection.resultColumns();
  }

  @Override
  public boolean isCurrent(Schema schema) {
    return source.isCurrent(schema);
  }

  @Override
  public void authorize(Access access) {
    source.authorize(access);
  }

  @Override
  public void execute(Execution execution) {
    Inputs inputs = new Inputs(execution.values(), execution.generator(), execution.nowSeconds());
    for (int i = 0; i < valueChecks.size(); i++) {
      valueChecks.get(i).accept(inputs);
    }
    int rows = bindLimit(limit, inputs, "LIMIT");
    int rowsPerPartition = bindLimit(perPartitionLimit, inputs, "PER PARTITION LIMIT");
    Scan scan = new Scan(this, execution, inputs, rows, rowsPerPartition);
    if (warning != null) {
      execution.warn(warning);
    }
    scan.start();
  }

  private static @Nullable Term compileLimit(
      Planning planning, @Nullable IntegerContext limit, String name) {
    return limit == null ? null : planning.value(limit, new Receiver(name, INT));
  }

  private static int bindLimit(@Nullable Term limit, Inputs inputs, String clause) {
    byte[] value = limit == null ? QueryOptions.UNSET : limit.evaluate(inputs);
    if (value == QueryOptions.UNSET) {
      return ReadCommand.NO_LIMIT;
    }
    if (value == null || value.length == 0 || Values.asInt(value) <= 0) {
      throw invalid(clause + " must be a number above 0");
    }
    return Values.asInt(value);
  }

  private static @Nullable String aggregateWarning(Where where) {
    if (!where.restricts(Column.Kind.PARTITION_KEY) && !where.usesToken()) {
      return "This aggregate has no partition key, so it reads the whole table";
    }
    return where.hasPartitionIn() ? "This aggregate reads several partitions through IN" : null;
  }
}
