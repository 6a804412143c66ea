package io.colonnade.node.internal.cql.select;

import io.colonnade.node.internal.cql.function.Accumulator;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.RowView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows so far of one group. Columns outside aggregates take their value from the first. */
final class Group {
  private final List<Planning.Aggregation> aggregations;
  private final List<Accumulator> accumulators;
  private final @Nullable RowView first;

  Group(List<Planning.Aggregation> aggregations, @Nullable RowView first) {
    this.aggregations = aggregations;
    this.accumulators = aggregations.stream().map(each -> each.function().start()).toList();
    this.first = first;
  }

  boolean admits(RowView row, Grouping grouping, Inputs inputs) {
    return first != null && grouping.together(first, row, inputs);
  }

  void add(RowView row, Inputs inputs) {
    inputs.moveTo(row);
    for (int i = 0; i < accumulators.size(); i++) {
      byte[] value = aggregations.get(i).argument().evaluate(inputs);
      if (value != null) {
        accumulators.get(i).add(value);
      }
    }
  }

  void writeTo(Page page, Inputs inputs) {
    inputs.setAggregates(accumulators.stream().map(Accumulator::result).toArray(byte[][]::new));
    page.add(first);
  }
}
