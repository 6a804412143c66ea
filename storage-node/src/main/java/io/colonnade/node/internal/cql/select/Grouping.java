package io.colonnade.node.internal.cql.select;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionContext;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.node.internal.cql.term.Selector;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which successive rows are folded into one.
 *
 * @param everything whether all rows are one group, as for aggregates with no GROUP BY
 * @param clusteringParts what rows of one partition must agree on
 */
record Grouping(boolean everything, List<Selector> clusteringParts) {
  static final Grouping EVERYTHING = new Grouping(true, List.of());

  /** Checks a GROUP BY: key columns in order, leaving out only those that WHERE fixes. */
  static Grouping of(Planning planning, List<ExpressionContext> groups, Where where) {
    Table table = planning.table();
    List<Column> key =
        Stream.concat(table.partitionKey().stream(), table.clustering().stream()).toList();
    List<Selector> parts = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < groups.size(); i++) {
      int columnsBefore = planning.columnsRead().size();
      Selector group = planning.selector(groups.get(i));
      List<Column> read = planning.columnsRead();
      Column column =
          columnOf(group, read.subList(columnsBefore, read.size()), i == groups.size() - 1);
      int position = key.indexOf(column);
      if (position < next || !key.subList(next, position).stream().allMatch(where::fixes)) {
        throw invalid(
            "GROUP BY takes primary key columns in their order, leaving out only those with =, so it"
                + " cannot take "
                + column.name()
                + " here");
      }
      next = position + 1;
      if (column.isClustering()) {
        parts.add(group);
      }
    }
    if (next < table.partitionKey().size()) {
      throw invalid("GROUP BY needs the whole partition key");
    }
    return new Grouping(false, parts);
  }

  boolean together(RowView first, RowView other, Inputs inputs) {
    if (everything) {
      return true;
    }
    boolean same = first.key().equals(other.key());
    for (int i = 0; same && i < clusteringParts.size(); i++) {
      Selector part = clusteringParts.get(i);
      inputs.moveTo(first);
      byte[] left = part.term().evaluate(inputs);
      inputs.moveTo(other);
      byte[] right = part.term().evaluate(inputs);
      same = Comparator.nullsFirst(part.type()::compare).compare(left, right) == 0;
    }
    return same;
  }

  private static Column columnOf(Selector group, List<Column> read, boolean last) {
    Column column = group.column();
    if (column != null) {
      return column;
    }
    if (!last || !group.monotonic() || read.size() != 1 || !read.get(0).isClustering()) {
      throw invalid(
          "Cannot group by "
              + Syntax.abbreviate(group.name())
              + ". Only the last group may be a function: floor or a time conversion of one"
              + " clustering column");
    }
    return read.get(0);
  }
}
