package io.colonnade.node.internal.cql.select;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.parse.CqlParser.OrderingContext;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A checked ORDER BY.
 *
 * @param reversed whether it is against the table's clustering order
 * @param merge orders rows of different partitions, if several are named; otherwise null
 */
record Ordering(boolean reversed, @Nullable Comparator<RowView> merge) {
  private static final Ordering NONE = new Ordering(false, null);

  static Ordering of(Planning planning, List<OrderingContext> orderings, Where where) {
    if (orderings.isEmpty()) {
      return NONE;
    }
    Map<Column, Boolean> descending = new LinkedHashMap<>();
    for (OrderingContext ordering : orderings) {
      if (ordering.ANN() != null) {
        throw invalid("ANN ordering needs a vector index, and secondary indexes are not supported");
      }
      descending.put(planning.column(ordering.name()), ordering.DESC() != null);
    }
    if (!where.namesPartitions()) {
      throw invalid("ORDER BY needs the partition key to be given by = or IN");
    }
    requireKeyOrder(planning.table(), descending.keySet(), where);
    Set<Boolean> reversals = new HashSet<>();
    descending.forEach((column, down) -> reversals.add(down != column.descending()));
    if (reversals.size() > 1) {
      throw invalid("ORDER BY must follow the table's clustering order, or reverse all of it");
    }
    return new Ordering(
        reversals.contains(true), where.hasPartitionIn() ? merge(descending) : null);
  }

  private static void requireKeyOrder(Table table, Set<Column> columns, Where where) {
    int next = 0;
    for (Column column : columns) {
      if (!column.isClustering()
          || column.position() < next
          || !table.clustering().subList(next, column.position()).stream().allMatch(where::fixes)) {
        throw invalid(
            "ORDER BY takes clustering columns in their order, leaving out only those with =, so it"
                + " cannot take "
                + column.name()
                + " here");
      }
      next = column.position() + 1;
    }
  }

  private static Comparator<RowView> merge(Map<Column, Boolean> descending) {
    List<Comparator<RowView>> orders = new ArrayList<>();
    for (Map.Entry<Column, Boolean> entry : descending.entrySet()) {
      Column column = entry.getKey();
      Comparator<byte[]> values = column.type()::compare;
      Comparator<byte[]> stored =
          Comparator.nullsFirst(column.descending() ? values.reversed() : values);
      boolean reversed = entry.getValue() != column.descending();
      orders.add(
          Comparator.comparing(row -> row.value(column), reversed ? stored.reversed() : stored));
    }
    return orders.stream().reduce(Comparator::thenComparing).orElseThrow();
  }
}
