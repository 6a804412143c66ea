package io.colonnade.node.internal.cql.select;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.schema.Column;
import java.util.List;

/**
 * What a SELECT asks of the replicas.
 *
 * @param parts the elements and slices selected from collections that nothing needs whole
 */
record ColumnsWanted(ColumnFilter columns, List<Planning.PartRead> parts) {
  static final ColumnsWanted ALL = new ColumnsWanted(ColumnFilter.ALL, List.of());

  /** A replica goes through all the parts for each element, so past this many it reads whole. */
  private static final int MAX_PARTS = 256;

  static ColumnsWanted of(Planning planning, List<Column> filtered) {
    Multiset<Column> whole = HashMultiset.create(planning.columnsRead());
    whole.addAll(filtered);
    ColumnFilter columns = ColumnFilter.of(whole.elementSet());
    planning.partsRead().forEach(part -> whole.remove(part.column()));
    List<Planning.PartRead> parts =
        planning.partsRead().stream().filter(part -> !whole.contains(part.column())).toList();
    return new ColumnsWanted(columns, parts.size() > MAX_PARTS ? List.of() : parts);
  }

  ColumnFilter bind(Inputs inputs) {
    return parts.isEmpty()
        ? columns
        : columns.narrowedTo(parts.stream().map(part -> part.span().apply(inputs)).toList());
  }
}
