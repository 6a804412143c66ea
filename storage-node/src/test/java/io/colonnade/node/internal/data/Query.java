package io.colonnade.node.internal.data;

import static io.colonnade.node.internal.data.Fact.NOW;
import static java.util.Comparator.comparing;

import io.colonnade.node.internal.data.Fact.Span;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A read, and what it must show of a list of facts. That is worked out from the rules alone, with
 * none of the code under test. An answer is one line for each row.
 *
 * @param key null to scan all partitions
 */
public record Query(
    Table table, Integer key, List<Span> spans, boolean reversed, List<Column> columns) {
  private static final Span ALL_ROWS = new Span(List.of(), true, List.of(), true);

  private static final Comparator<Fact> WINNER_LAST =
      Comparator.<Fact>comparingLong(fact -> fact.stamp().timestamp())
          .thenComparing(fact -> fact.stamp().ttl() < 0)
          .thenComparing(fact -> fact.stamp().ttl() > 0)
          .thenComparingLong(fact -> fact.stamp().seconds())
          .thenComparingInt(fact -> -fact.stamp().ttl())
          .thenComparing(Fact::value, Comparator.nullsFirst(Arrays::compareUnsigned));

  public static Query everything(Table table) {
    return new Query(table, null, List.of(ALL_ROWS), false, valueColumns(table));
  }

  public static Query random(Table table, Random random) {
    List<Span> spans = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      List<Integer> row = Fact.values(table.clustering().size(), random);
      spans.add(
          random.nextInt(3) == 0 ? new Span(row, true, row, true) : Span.random(table, random));
    }
    return new Query(
        table,
        random.nextInt(3) == 0 ? null : random.nextInt(Fact.KEYS),
        spans,
        random.nextBoolean(),
        valueColumns(table).stream().filter(column -> random.nextInt(4) > 0).toList());
  }

  public ReadCommand command() {
    return new ReadCommand(
        key == null ? TokenRange.ALL : Tables.key(key),
        Slice.union(spans.stream().map(span -> span.slice(table)).toList()),
        reversed,
        ColumnFilter.of(columns),
        ReadCommand.NO_LIMIT,
        ReadCommand.NO_LIMIT,
        NOW,
        null);
  }

  /** Reads page after page, as the CQL layer does. */
  public List<String> run(int pageSize, int perPartition, Function<ReadCommand, ReadResult> read) {
    List<String> lines = new ArrayList<>();
    ReadCommand command = command().withLimits(pageSize, perPartition);
    PartitionKey current = null;
    int taken = 0;
    while (true) {
      ReadResult page = read.apply(command);
      int size = page.partitions().stream().mapToInt(p -> Math.max(1, p.rows().size())).sum();
      if (size > pageSize || (size < pageSize && !page.exhausted())) {
        throw new AssertionError("A page of " + pageSize + " has " + size + " rows");
      }
      for (Partition partition : page.partitions()) {
        taken = partition.key().equals(current) ? taken : 0;
        current = partition.key();
        List<String> shown = show(partition);
        lines.addAll(shown.subList(0, Math.min(shown.size(), perPartition - taken)));
        taken += shown.size();
        List<Row> rows = partition.rows();
        boolean over = rows.isEmpty() || taken >= perPartition;
        command = command.after(current, over ? null : rows.get(rows.size() - 1).clustering());
      }
      if (page.exhausted()) {
        return lines;
      }
    }
  }

  /** The lines of a live partition. */
  public List<String> show(Partition partition) {
    String prefix = Tables.number(partition.key().bytes()) + " " + show(partition.staticRow());
    List<String> lines = new ArrayList<>();
    for (Row row : partition.rows()) {
      var values = Arrays.stream(row.clustering().values(table)).map(Tables::number).toList();
      lines.add(prefix + " " + values + " " + show(row));
    }
    return lines.isEmpty() && !partition.staticRow().isEmpty() ? List.of(prefix) : lines;
  }

  private List<String> show(Row row) {
    return row.cells().stream()
        .filter(cell -> columns.contains(table.columnById(cell.column())))
        .map(
            cell ->
                show(
                    table.columnById(cell.column()),
                    cell.isElement() ? Tables.number(cell.path()) : null,
                    cell.stamp(),
                    cell.value()))
        .toList();
  }

  private static String show(Column column, Integer path, Stamp stamp, byte[] value) {
    return "%s/%s=%d:%d@%d+%d"
        .formatted(
            column.name(),
            path,
            value.length,
            value[value.length - 1],
            stamp.timestamp(),
            stamp.ttl());
  }

  public List<String> expected(List<Fact> facts, int perPartition) {
    return IntStream.range(0, Fact.KEYS)
        .boxed()
        .filter(each -> key == null || key.equals(each))
        .sorted(comparing(each -> Tables.key(each).token()))
        .flatMap(each -> expected(each, liveOf(facts, each)).stream().limit(perPartition))
        .toList();
  }

  private List<String> expected(int partition, List<Fact> live) {
    String prefix = partition + " " + cellsOf(live, null);
    List<String> lines =
        live.stream()
            .map(Fact::row)
            .filter(row -> row != null && spans.stream().anyMatch(s -> s.contains(table, row)))
            .distinct()
            .sorted((a, b) -> (reversed ? -1 : 1) * Fact.compare(table, a, b))
            .map(row -> prefix + " " + row + " " + cellsOf(live, row))
            .toList();
    boolean hasStatics = live.stream().anyMatch(fact -> fact.row() == null);
    return lines.isEmpty() && hasStatics ? List.of(prefix) : lines;
  }

  private List<String> cellsOf(List<Fact> live, List<Integer> row) {
    return live.stream()
        .filter(
            f -> Objects.equals(f.row(), row) && f.column() != null && columns.contains(f.column()))
        .sorted(
            comparing((Fact f) -> f.column().id())
                .thenComparing(f -> f.path() == null ? 0 : f.path()))
        .map(fact -> show(fact.column(), fact.path(), fact.stamp(), fact.value()))
        .distinct()
        .toList();
  }

  private List<Fact> liveOf(List<Fact> all, int partition) {
    List<Fact> facts = all.stream().filter(fact -> fact.key() == partition).toList();
    return facts.stream()
        .filter(f -> f.stamp().ttl() == 0 || (f.stamp().ttl() > 0 && f.stamp().seconds() > NOW))
        .filter(fact -> facts.stream().noneMatch(other -> beats(other, fact)))
        .toList();
  }

  private boolean beats(Fact other, Fact write) {
    if (other.stamp().ttl() >= 0) {
      return Objects.equals(other.row(), write.row())
          && Objects.equals(other.column(), write.column())
          && Objects.equals(other.path(), write.path())
          && WINNER_LAST.compare(other, write) > 0;
    }
    return other.stamp().timestamp() >= write.stamp().timestamp() && covers(other, write);
  }

  private boolean covers(Fact deletion, Fact write) {
    if (deletion.span() != null) {
      return write.row() != null && deletion.span().contains(table, write.row());
    }
    if (deletion.column() == null) {
      return deletion.row() == null || deletion.row().equals(write.row());
    }
    return Objects.equals(deletion.row(), write.row())
        && deletion.column().equals(write.column())
        && (deletion.path() == null || deletion.path().equals(write.path()));
  }

  private static List<Column> valueColumns(Table table) {
    return table.columns().stream().filter(column -> !column.isPrimaryKey()).toList();
  }
}
