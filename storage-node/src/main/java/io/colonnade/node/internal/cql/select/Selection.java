package io.colonnade.node.internal.cql.select;

import static io.colonnade.protocol.types.NativeType.TEXT;

import io.colonnade.node.internal.cql.parse.CqlParser.SelectContext;
import io.colonnade.node.internal.cql.parse.CqlParser.SelectorContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.statement.Plans;
import io.colonnade.node.internal.cql.term.Assembly;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.node.internal.cql.term.Selector;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.JsonOutput;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.RowsBuilder;
import io.colonnade.protocol.types.CqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The selectors of a SELECT, and how a row becomes a row of the result. */
final class Selection {
  private final Selector[] selectors;
  private final List<Column> columnsRead;
  private final List<Planning.Aggregation> aggregations;
  private final boolean json;
  private final List<String> names;
  private final List<CqlType> types;
  private final List<Term> terms;
  private final Columns resultColumns;

  Selection(Planning planning, SelectContext select) {
    Table table = planning.table();
    List<Selector> list =
        select.star != null
            ? table.columns().stream().map(planning::selector).toList()
            : select.selector().stream().map(selector -> compile(planning, selector)).toList();
    selectors = list.toArray(Selector[]::new);
    columnsRead = planning.columnsRead();
    aggregations = planning.aggregations();
    json = select.JSON() != null;
    names = list.stream().map(Selector::name).toList();
    types = list.stream().map(Selector::type).toList();
    terms = list.stream().map(Selector::term).toList();
    resultColumns =
        new Columns(
            json
                ? List.of(Plans.spec(table, "[json]", TEXT))
                : list.stream().map(s -> Plans.spec(table, s.name(), s.type())).toList());
  }

  Columns resultColumns() {
    return resultColumns;
  }

  List<Column> columnsRead() {
    return columnsRead;
  }

  List<Planning.Aggregation> aggregations() {
    return aggregations;
  }

  /** Adds one row to a result. With no row, as for an aggregate of nothing, columns are null. */
  void write(@Nullable RowView row, Inputs inputs, RowsBuilder result) {
    inputs.moveTo(row);
    if (json) {
      byte[] @Nullable [] values = Assembly.evaluate(terms, "a selector", inputs);
      result.add(Values.ofText(JsonOutput.object(names, types, values)));
      return;
    }
    for (Selector selector : selectors) {
      Column column = selector.column();
      if (column != null && row != null) {
        row.writeTo(result, column);
      } else {
        result.add(selector.term().evaluate(inputs));
      }
      Page.requireRoom(result.sizeInBytes());
    }
  }

  private static Selector compile(Planning planning, SelectorContext selector) {
    Selector compiled = planning.selector(selector.expression());
    return selector.alias == null ? compiled : compiled.named(Names.of(selector.alias));
  }
}
