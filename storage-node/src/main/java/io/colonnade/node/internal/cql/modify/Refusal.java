package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.types.NativeType.BOOLEAN;

import io.colonnade.node.internal.cql.statement.Plans;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.message.RowsBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The result of a conditional write: {@code [applied]}, and if it is false, the values on which
 * that was decided. After IF EXISTS or IF NOT EXISTS those are all columns; otherwise they are the
 * columns tested, which in a batch follow the primary key.
 */
final class Refusal {
  private final Table table;
  private final List<Change> changes;
  private final boolean batch;
  private final Set<Clustering> testedRows;
  private final boolean showsAll;

  Refusal(List<Change> changes, boolean batch, Set<Clustering> testedRows) {
    this.table = changes.get(0).plan().table();
    this.changes = changes;
    this.batch = batch;
    this.testedRows = testedRows;
    this.showsAll = conditional().anyMatch(plan -> plan.conditions().tests().isEmpty());
  }

  static Rows applied(Table table) {
    return flagOnly(table, true);
  }

  /** Static values are read, and so shown, only for statements that change or test some. */
  List<Column> columnsRead() {
    List<Column> columns = new ArrayList<>(tested().toList());
    if (showsAll && changesRows()) {
      columns.addAll(table.regularColumns());
    }
    if (conditional().anyMatch(plan -> !plan.statics().isEmpty())) {
      columns.addAll(table.staticColumns());
    }
    return columns;
  }

  Rows describe(Partition current) {
    ColumnFilter read = ColumnFilter.of(columnsRead());
    Row statics = only(read, current.staticRow());
    Partition shown = new Partition(current.key(), Stamp.NONE, statics, List.of(), List.of());
    List<RowView> views = new ArrayList<>();
    for (Row row : current.rows()) {
      if (testedRows.isEmpty()
          ? (views.isEmpty() && isSeen(row))
          : testedRows.contains(row.clustering())) {
        views.add(new RowView(table, shown, only(read, row)));
      }
    }
    if (views.isEmpty() && !statics.isEmpty()) {
      views.add(new RowView(table, shown, null));
    }
    return views.isEmpty() ? flagOnly(table, false) : rows(views);
  }

  /**
   * A write to static columns alone reads no regular ones, so it sees only rows that INSERT made.
   */
  private boolean isSeen(Row row) {
    return changesRows() || !row.marker().isNone();
  }

  private boolean changesRows() {
    return changes.stream().anyMatch(change -> change.plan().where().namesRows());
  }

  private Rows rows(List<RowView> views) {
    Stream<Column> key = table.columns().stream().filter(column -> batch && column.isPrimaryKey());
    List<Column> columns =
        showsAll ? table.columns() : Stream.concat(key, tested()).distinct().toList();
    RowsBuilder result = new RowsBuilder(resultColumns(table, columns));
    for (RowView view : views) {
      result.add(Values.ofBoolean(false));
      columns.forEach(column -> view.writeTo(result, column));
    }
    return result.build(null);
  }

  private Stream<Modification> conditional() {
    return changes.stream().map(Change::plan).filter(plan -> plan.conditions().isPresent());
  }

  private Stream<Column> tested() {
    return conditional().flatMap(plan -> plan.conditions().columns());
  }

  private static Row only(ColumnFilter columns, Row row) {
    return row.rewrite(cell -> columns.wants(cell.column()) ? cell : null);
  }

  private static Rows flagOnly(Table table, boolean applied) {
    return new RowsBuilder(resultColumns(table, List.of()), 8)
        .add(Values.ofBoolean(applied))
        .build(null);
  }

  private static Columns resultColumns(Table table, List<Column> columns) {
    List<ColumnSpec> specs = new ArrayList<>();
    specs.add(Plans.spec(table, "[applied]", BOOLEAN));
    columns.forEach(column -> specs.add(Plans.spec(table, column.name(), column.type())));
    return new Columns(specs);
  }
}
