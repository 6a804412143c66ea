package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.function.Signature;
import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.IntegerContext;
import io.colonnade.node.internal.cql.parse.CqlParser.MarkerContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NameContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.TypeResolver;
import io.colonnade.node.internal.data.ElementSpan;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;

/** The surroundings in which the expressions of a statement on one table are compiled. */
public final class Planning {
  private final Table table;
  private final TypeResolver types;
  private final Variables variables;
  private final List<Column> columnsRead = new ArrayList<>();
  private final List<PartRead> partsRead = new ArrayList<>();
  private final List<Consumer<Inputs>> valueChecks = new ArrayList<>();
  private final List<Aggregation> aggregations = new ArrayList<>();

  /** An aggregate in the selection. Without an argument, it is fed once for each row. */
  public record Aggregation(Signature.Aggregate function, Term argument) {}

  /** One of the {@link #columnsRead}, of which only an element or a slice is used. */
  public record PartRead(Column column, Function<Inputs, ElementSpan> span) {}

  public Planning(Schema schema, Table table, Variables variables) {
    Keyspace keyspace = schema.keyspace(table.keyspace());
    this.table = table;
    this.types =
        new TypeResolver(table.keyspace(), n -> keyspace == null ? null : keyspace.type(n));
    this.variables = variables;
  }

  public Table table() {
    return table;
  }

  public Variables variables() {
    return variables;
  }

  public Column column(NameContext name) {
    return column(Names.of(name));
  }

  /** Compiles an expression in which no column may appear. */
  public Term value(ExpressionContext expression, Receiver receiver) {
    return new Expressions(this, false).of(expression).compile(receiver);
  }

  /** Compiles the operand of LIMIT, TTL or TIMESTAMP. */
  public Term value(IntegerContext integer, Receiver receiver) {
    return integer.marker() != null
        ? marker(integer.marker(), receiver)
        : constant(integer.getStart(), receiver);
  }

  public static Term constant(Token constant, Receiver receiver) {
    return new Literal(constant).compile(receiver);
  }

  public Term marker(MarkerContext marker, Receiver receiver) {
    return variables.declare(marker, table.keyspace(), table.name(), receiver);
  }

  /** Compiles an expression over the columns of a row. */
  public Selector selector(ExpressionContext expression) {
    return new Expressions(this, true).of(expression).select();
  }

  /** The selector of one column as it is. */
  public Selector selector(Column column) {
    return new ColumnReference(this, column.name()).select();
  }

  /** The columns that the selectors so far read, in order and with repeats. */
  public List<Column> columnsRead() {
    return List.copyOf(columnsRead);
  }

  public List<PartRead> partsRead() {
    return List.copyOf(partsRead);
  }

  /** What the selectors so far demand of their bound values, even if no row is found. */
  public List<Consumer<Inputs>> valueChecks() {
    return List.copyOf(valueChecks);
  }

  /** The aggregates in the selectors so far. */
  public List<Aggregation> aggregations() {
    return List.copyOf(aggregations);
  }

  Column column(String name) {
    Column column = table.column(name);
    if (column == null) {
      throw invalid("Table " + table + " has no column " + Identifiers.quoteIfNeeded(name));
    }
    return column;
  }

  TypeResolver types() {
    return types;
  }

  void read(Column column) {
    columnsRead.add(column);
  }

  void readPart(Column column, Function<Inputs, ElementSpan> span) {
    partsRead.add(new PartRead(column, span));
  }

  void checkBeforeReading(Consumer<Inputs> check) {
    valueChecks.add(check);
  }

  int aggregationCount() {
    return aggregations.size();
  }

  Term aggregate(Signature.Aggregate function, Term argument) {
    int index = aggregations.size();
    aggregations.add(new Aggregation(function, argument));
    return inputs -> inputs.aggregate(index);
  }
}
