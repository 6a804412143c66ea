package io.colonnade.node.internal.cql.select;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.Position;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Scope;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Rows;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One page of a SELECT in the making. It reads merged rows a batch at a time, then filters, groups
 * and counts them, in that order, and reads on from the last row until the page is complete.
 */
final class Scan implements Callback<ReadResult> {
  // Bounds on the rows asked for at once, when a filter or grouping hides how many are needed.
  private static final int MIN_SIFTED_BATCH = 128;
  private static final int MAX_SIFTED_BATCH = 5_000;
  private static final int SIFTED_GROWTH = 4;

  /** No one step's timeout ends a page of many steps, which its client may long have given up. */
  private static final Duration MAX_PAGE_TIME = Duration.ofMinutes(1);

  private final Select plan;
  private final Execution execution;
  private final Inputs inputs;
  private final int limit;
  private final int perPartitionLimit;
  private final List<? extends Scope> scopes;
  private final List<Slice> slices;
  private final @Nullable Predicate<RowView> filter;
  private final ColumnFilter columns;
  private final Page page;

  private int scope;
  private @Nullable Position readFrom;
  private int siftedBatch;
  private int remaining;

  /** Set at the second step, so that a page of one step never asks the clock. */
  private @Nullable Long deadlineNanos;

  /** The partition that {@link #inPartition} counts result rows of. */
  private @Nullable PartitionKey countedPartition;

  private int inPartition;

  /** The last row that went into the result. The next page starts after it. */
  private @Nullable RowView lastTaken;

  private @Nullable Group group;

  Scan(Select plan, Execution execution, Inputs inputs, int limit, int perPartitionLimit) {
    this.plan = plan;
    this.execution = execution;
    this.inputs = inputs;
    this.limit = limit;
    this.perPartitionLimit = perPartitionLimit;
    Where where = plan.where;
    filter = where.filter(inputs);
    scopes = where.namesPartitions() ? where.keys(inputs) : nonEmpty(where.tokenRange(inputs));
    slices = where.slices(inputs);
    columns = plan.columns.bind(inputs);
    QueryOptions options = execution.options();
    page = new Page(plan.selection, inputs, options.pageSize(), plan.ordering.merge());
    remaining = plan.ordering.merge() == null ? limit : ReadCommand.NO_LIMIT;
    checkOptions(options);
    if (options.pagingState() != null && options.pageSize() > 0) {
      resume(PagingState.decode(options.pagingState(), table(), plan.ordering.reversed()));
    }
  }

  void start() {
    if (scopes.isEmpty() || slices.isEmpty() || !isWaitingForRows()) {
      execution.onSuccess(finish());
    } else {
      read();
    }
  }

  @Override
  public void onSuccess(ReadResult result) {
    Rows rows;
    try {
      rows = consume(result);
    } catch (RuntimeException e) {
      execution.onFailure(CqlException.from(e));
      return;
    }
    if (rows != null) {
      execution.onSuccess(rows);
    } else {
      // A read can answer at once. Going through the loop bounds the stack and lets others run.
      execution.client().loop().execute(this::readOn);
    }
  }

  @Override
  public void onFailure(CqlException error) {
    execution.onFailure(error);
  }

  private void checkOptions(QueryOptions options) {
    if (plan.ordering.merge() != null && options.pageSize() > 0 && !isPlainlyEmpty()) {
      throw invalid(
          "ORDER BY with IN on the partition key cannot be paged. Turn paging off for this query,"
              + " or sort in the client");
    }
    boolean oneStep =
        plan.grouping == null && (options.pageSize() == 0 || limit <= options.pageSize());
    if (options.consistency().isSerial() && scopes.size() > 1 && oneStep) {
      throw invalid("A read at " + options.consistency() + " can cover only one partition");
    }
  }

  /** Whether Cassandra sees that there is nothing to read, and so never comes to page. */
  private boolean isPlainlyEmpty() {
    boolean readsStatics = plan.where.namesRows() && !table().staticColumns().isEmpty();
    return plan.grouping == null && (scopes.isEmpty() || (slices.isEmpty() && !readsStatics));
  }

  private void resume(PagingState state) {
    PartitionKey key = state.position().key();
    scope = plan.where.namesPartitions() ? scopes.indexOf(key) : 0;
    if (scope < 0) {
      throw PagingState.foreign();
    }
    remaining = Math.min(limit, state.remaining());
    countedPartition = key;
    inPartition = state.inPartition();
    continueFrom(state.position());
  }

  private void continueFrom(Position position) {
    boolean leavesPartition = position.edge() == null;
    if (leavesPartition && plan.where.namesPartitions()) {
      nextScope();
    } else {
      readFrom = position;
    }
  }

  private void nextScope() {
    scope++;
    readFrom = null;
  }

  private boolean isWaitingForRows() {
    return scope < scopes.size();
  }

  private void readOn() {
    try {
      requireTimeLeft();
      read();
    } catch (RuntimeException e) {
      execution.onFailure(CqlException.from(e));
    }
  }

  private void requireTimeLeft() {
    long now = execution.generator().clock().nanoTime();
    if (deadlineNanos == null) {
      deadlineNanos = now + MAX_PAGE_TIME.toNanos();
    } else if (now - deadlineNanos > 0) {
      // With no answer counted, drivers do not retry.
      throw new CqlException(
          new ErrorDetail.ReadTimeout(execution.options().consistency(), 0, 1, false),
          "Reading one page from "
              + table()
              + " took over "
              + MAX_PAGE_TIME.toSeconds()
              + " s. Restrict the key, or split the query by ranges of token(...)");
    }
  }

  private void read() {
    boolean sifts = filter != null || plan.grouping != null;
    // All that a page needs of one partition is asked for at once, so that it is of one instant.
    int wanted = Math.min(remaining, page.room());
    int batch = sifts ? nextSiftedBatch(wanted) : wanted;
    int perPartition = plan.distinct ? 1 : sifts ? ReadCommand.NO_LIMIT : rowsPerPartition();
    ReadCommand command =
        new ReadCommand(
            scopes.get(scope),
            slices,
            plan.ordering.reversed(),
            columns,
            batch,
            perPartition,
            inputs.nowSeconds(),
            readFrom);
    plan.source.read(execution, command, this);
  }

  /** When partitions are merged, no one of them can give more rows than the whole result has. */
  private int rowsPerPartition() {
    return plan.ordering.merge() == null ? perPartitionLimit : Math.min(limit, perPartitionLimit);
  }

  private int nextSiftedBatch(int wanted) {
    boolean needsAll = plan.grouping != null && plan.grouping.everything();
    long guess = needsAll ? MAX_SIFTED_BATCH : SIFTED_GROWTH * (long) Math.max(wanted, siftedBatch);
    siftedBatch = (int) Math.max(MIN_SIFTED_BATCH, Math.min(guess, MAX_SIFTED_BATCH));
    return siftedBatch;
  }

  /** Returns the response, or null if more must be read. */
  private @Nullable Rows consume(ReadResult result) {
    List<Partition> partitions = result.partitions();
    if (lastTaken == null && plan.grouping == null && !partitions.isEmpty()) {
      page.expect(estimateBytes(partitions));
    }
    RowView last = null;
    for (int p = 0; p < partitions.size(); p++) {
      Partition partition = partitions.get(p);
      List<Row> rows = partition.rows();
      last = new RowView(table(), partition, rows.isEmpty() ? null : rows.get(0));
      if ((!rows.isEmpty() || plan.showsLoneStatics) && !offer(last)) {
        return stop();
      }
      for (int i = 1; i < rows.size() && !plan.distinct; i++) {
        last = last.sibling(rows.get(i));
        if (!offer(last)) {
          return stop();
        }
      }
    }
    if (result.exhausted() || last == null) {
      nextScope();
    } else {
      continueFrom(after(last));
    }
    if (!isWaitingForRows()) {
      return finish();
    }
    return remaining == 0 || page.isFull() ? stop() : null;
  }

  /** Takes a row in or drops it. Returns false, leaving the row, if the page is complete. */
  private boolean offer(RowView row) {
    if (filter != null && !filter.test(row)) {
      return true;
    }
    Grouping grouping = plan.grouping;
    if (group != null && grouping != null && group.admits(row, grouping, inputs)) {
      group.add(row, inputs);
      lastTaken = row;
      return true;
    }
    closeGroup();
    if (isSpent(row.key())) {
      return remaining > 0;
    }
    if (remaining == 0 || page.isFull()) {
      return false;
    }
    take(row);
    return true;
  }

  private void take(RowView row) {
    inPartition = row.key().equals(countedPartition) ? inPartition + 1 : 1;
    countedPartition = row.key();
    lastTaken = row;
    if (plan.grouping == null) {
      remaining--;
      page.add(row);
    } else {
      group = new Group(plan.selection.aggregations(), row);
      group.add(row, inputs);
    }
  }

  private void closeGroup() {
    if (group != null) {
      remaining--;
      group.writeTo(page, inputs);
      group = null;
    }
  }

  /** Whether the partition has given all the result rows that it may, and none is still open. */
  private boolean isSpent(PartitionKey key) {
    return group == null && inPartition >= rowsPerPartition() && key.equals(countedPartition);
  }

  private Position after(RowView row) {
    Clustering clustering = row.clustering();
    boolean onlyRow = plan.distinct || table().clustering().isEmpty();
    return clustering == null || onlyRow || isSpent(row.key())
        ? Position.afterPartition(row.key())
        : Position.afterRow(row.key(), clustering, plan.ordering.reversed());
  }

  /** Ends the page at the limit, or with rows possibly still to come. */
  private Rows stop() {
    if (remaining == 0) {
      return page.finish(null, limit);
    }
    PagingState state = new PagingState(after(requireNonNull(lastTaken)), remaining, inPartition);
    return page.finish(state.encode(table(), plan.ordering.reversed()), limit);
  }

  /** Ends the result, since there are no more rows. */
  private Rows finish() {
    if (group == null && plan.grouping != null && plan.grouping.everything()) {
      group = new Group(plan.selection.aggregations(), null);
    }
    closeGroup();
    return page.finish(null, limit);
  }

  /** Takes the first row as typical. */
  private long estimateBytes(List<Partition> partitions) {
    Partition first = partitions.get(0);
    long perRow = 16L + first.key().bytes().length + 4L * plan.resultColumns().size();
    List<Cell> cells = first.rows().isEmpty() ? List.of() : first.rows().get(0).cells();
    for (int i = 0; i < cells.size(); i++) {
      perRow += columns.wants(cells.get(i).column()) ? cells.get(i).length() : 0;
    }
    return perRow * Math.max(partitions.size(), first.rows().size());
  }

  private Table table() {
    return plan.source.table();
  }

  private static List<TokenRange> nonEmpty(TokenRange range) {
    return range.isEmpty() ? List.of() : List.of(range);
  }
}
