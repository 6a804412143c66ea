package io.colonnade.node.internal.cql.where;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static java.util.stream.Collectors.joining;

import io.colonnade.node.internal.cql.parse.CqlBaseVisitor;
import io.colonnade.node.internal.cql.parse.CqlParser.AtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ComparisonContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ComparisonRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ContainsRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.InRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.InValuesContext;
import io.colonnade.node.internal.cql.parse.CqlParser.IndexRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.LikeRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.MarkerAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NamesContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NestedRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NotNullRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TokenRelationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TupleAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TupleRelationContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.term.Expressions;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.Receiver;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.TupleType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks and compiles the relations of a WHERE clause one by one. */
final class Relations extends CqlBaseVisitor<Relations> {
  private final Planning planning;
  final List<Restriction> restrictions = new ArrayList<>();
  final List<TokenBounds.Bound> tokenBounds = new ArrayList<>();

  Relations(Planning planning) {
    this.planning = planning;
  }

  @Override
  public Relations visitNestedRelation(NestedRelationContext relation) {
    return visit(relation.relation());
  }

  @Override
  public Relations visitComparisonRelation(ComparisonRelationContext relation) {
    Column column = planning.column(relation.name());
    Comparison comparison = comparison(relation.comparison());
    if (relation.element == null) {
      Term value = planning.value(relation.value, comparison.operand(whole(column)));
      return add(Restriction.of(column, comparison, value));
    }
    if (!(column.type() instanceof MapType
        && column.isMultiCell()
        && comparison == Comparison.EQUAL)) {
      throw invalid(
          "Only an entry of a map that is not frozen can be restricted, and only by =: "
              + Syntax.abbreviate(Names.source(relation)));
    }
    Receiver map = Receiver.of(column);
    Term key = planning.value(relation.element, map.key());
    Restriction.Single value =
        new Restriction.Single(planning.value(relation.value, map.value()), column.name());
    return add(new Restriction(List.of(column), comparison, value, key, false));
  }

  @Override
  public Relations visitContainsRelation(ContainsRelationContext relation) {
    Column column = planning.column(relation.name());
    Comparison comparison = relation.KEY() == null ? Comparison.CONTAINS : Comparison.CONTAINS_KEY;
    Term value = planning.value(relation.expression(), comparison.operand(Receiver.of(column)));
    return add(Restriction.of(column, comparison, value));
  }

  @Override
  public Relations visitInRelation(InRelationContext relation) {
    Column column = planning.column(relation.name());
    Receiver receiver = whole(column);
    String subject = column.name();
    return addIn(
        List.of(column),
        relation.inValues(),
        receiver,
        item -> new Restriction.Single(planning.value(item, receiver), subject),
        value -> new byte[][] {value},
        false);
  }

  @Override
  public Relations visitTupleRelation(TupleRelationContext relation) {
    if (relation.inValues() == null) {
      tupleOrMarker(relation.expression());
    }
    List<Column> columns = successiveClustering(relation.names());
    TupleType type = new TupleType(columns.stream().map(Column::type).toList());
    String name = columns.stream().map(Column::name).collect(joining(",", "(", ")"));
    Receiver receiver = new Receiver(name, type);
    if (relation.inValues() != null) {
      requireOneForm(relation.inValues());
      Receiver list = new Receiver(name.substring(1, name.length() - 1), type);
      return addIn(
          columns,
          relation.inValues(),
          list,
          item -> tuple(item, columns, receiver),
          value -> fields(type, value, name),
          true);
    }
    Comparison comparison = comparison(relation.comparison());
    Restriction.Operands operands = tuple(relation.expression(), columns, receiver);
    return add(new Restriction(columns, comparison, operands, null, true));
  }

  @Override
  public Relations visitTokenRelation(TokenRelationContext relation) {
    List<Column> key = planning.table().partitionKey();
    if (!relation.names().name().stream().map(planning::column).toList().equals(key)) {
      throw invalid(
          key.stream()
              .map(Column::name)
              .collect(joining(", ", "token takes the partition key, in order: token(", ")")));
    }
    Term value = planning.value(relation.expression(), new Receiver("partition key token", BIGINT));
    tokenBounds.add(new TokenBounds.Bound(comparison(relation.comparison()), value));
    return this;
  }

  @Override
  public Relations visitLikeRelation(LikeRelationContext relation) {
    throw invalid("LIKE needs a secondary index, and secondary indexes are not supported");
  }

  @Override
  public Relations visitNotNullRelation(NotNullRelationContext relation) {
    throw invalid("IS NOT NULL is for materialized views, which are not supported");
  }

  @Override
  public Relations visitIndexRelation(IndexRelationContext relation) {
    if (!relation.name().getText().equalsIgnoreCase("expr")) {
      throw Syntax.error(relation, "a relation starts with a column or token, not a function");
    }
    throw invalid("expr needs a secondary index, and secondary indexes are not supported");
  }

  private Relations add(Restriction restriction) {
    restrictions.add(restriction);
    return this;
  }

  /** An IN with one alternative written out is an =, with all that an = allows. */
  private Relations addIn(
      List<Column> columns,
      InValuesContext in,
      Receiver receiver,
      Function<ExpressionContext, Restriction.Operands> compile,
      Function<byte[], byte[][]> unpack,
      boolean tupleForm) {
    Comparison comparison = Comparison.IN;
    Restriction.Operands operands;
    if (in.marker() != null) {
      Receiver list = receiver.alternatives();
      Term marker = planning.marker(in.marker(), list);
      ListType type = (ListType) list.type();
      String subject = list.name();
      operands =
          inputs ->
              type.split(marker.evaluatePresent(inputs, subject)).stream().map(unpack).toList();
    } else {
      List<Restriction.Operands> items =
          in.expressions() == null
              ? List.of()
              : in.expressions().expression().stream().map(compile).toList();
      comparison = items.size() == 1 ? Comparison.EQUAL : Comparison.IN;
      operands =
          items.size() == 1
              ? items.get(0)
              : inputs -> items.stream().map(item -> item.bind(inputs).get(0)).toList();
    }
    return add(new Restriction(columns, comparison, operands, null, tupleForm));
  }

  private Restriction.Operands tuple(
      ExpressionContext expression, List<Column> columns, Receiver receiver) {
    AtomContext atom = tupleOrMarker(expression);
    String subject = receiver.name();
    if (atom instanceof MarkerAtomContext marker) {
      Term term = planning.marker(marker.marker(), receiver);
      TupleType type = (TupleType) receiver.type();
      return inputs ->
          Collections.singletonList(fields(type, term.evaluatePresent(inputs, subject), subject));
    }
    List<ExpressionContext> items = ((TupleAtomContext) atom).expressions().expression();
    if (items.size() != columns.size()) {
      throw invalid(subject + " needs " + columns.size() + " values, not " + items.size());
    }
    List<Term> terms =
        IntStream.range(0, items.size())
            .mapToObj(i -> planning.value(items.get(i), Receiver.of(columns.get(i))))
            .toList();
    return inputs ->
        Collections.singletonList(
            terms.stream()
                .map(term -> term.evaluatePresent(inputs, subject))
                .toArray(byte[][]::new));
  }

  private static AtomContext tupleOrMarker(ExpressionContext expression) {
    AtomContext atom = Expressions.soleAtom(expression);
    if (atom instanceof TupleAtomContext || atom instanceof MarkerAtomContext) {
      return atom;
    }
    throw Syntax.error(expression, "expected a tuple in parentheses, or a marker");
  }

  private static void requireOneForm(InValuesContext in) {
    List<ExpressionContext> items =
        in.expressions() == null ? List.of() : in.expressions().expression();
    long markers =
        items.stream()
            .filter(item -> Expressions.soleAtom(item) instanceof MarkerAtomContext)
            .count();
    if (markers > 0 && markers < items.size()) {
      throw Syntax.error(in, "either every tuple after IN is a marker, or none is");
    }
  }

  private static byte[][] fields(TupleType type, byte[] tuple, String subject) {
    byte[][] fields = Stream.of(type.split(tuple)).filter(Objects::nonNull).toArray(byte[][]::new);
    if (fields.length < type.fieldTypes().size()) {
      throw invalid("No value for " + subject + " can be null");
    }
    return fields;
  }

  private List<Column> successiveClustering(NamesContext names) {
    List<Column> columns = names.name().stream().map(planning::column).toList();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (!column.isClustering() || column.position() != columns.get(0).position() + i) {
        throw invalid(
            "Only successive clustering columns, in their order, can be compared as a tuple: "
                + Syntax.abbreviate(Names.source(names)));
      }
    }
    return columns;
  }

  private static Receiver whole(Column column) {
    if (column.isMultiCell()) {
      throw invalid(
          "Column " + column.name() + " is not frozen, so it cannot be compared as a whole");
    }
    return Receiver.of(column);
  }

  private static Comparison comparison(ComparisonContext symbol) {
    Comparison comparison = Comparison.of(symbol);
    if (comparison == Comparison.NOT_EQUAL) {
      throw invalid("!= is allowed in IF conditions, but not in WHERE");
    }
    return comparison;
  }
}
