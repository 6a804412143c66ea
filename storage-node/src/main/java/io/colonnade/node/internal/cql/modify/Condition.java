package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.parse.CqlParser.ConditionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.InValuesContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TargetContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.term.Elements;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.Receiver;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.cql.where.Comparison;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One test of an IF clause, on a column or on an element or field of it.
 *
 * @param subject reads what is tested out of the column's value
 */
record Condition(
    Column column, CqlType type, Subject subject, Comparison comparison, Operands operands) {

  @FunctionalInterface
  interface Subject {
    Function<byte[], byte @Nullable []> bind(Inputs inputs);
  }

  @FunctionalInterface
  interface Operands {
    List<byte @Nullable []> bind(Inputs inputs);
  }

  static Condition of(Planning planning, ConditionContext condition) {
    TargetContext target = condition.target();
    Column column = planning.column(target.column);
    if (column.isPrimaryKey()) {
      throw invalid(
          "Column " + column.name() + " is part of the primary key: it goes in WHERE, not IF");
    }
    if (condition.CONTAINS() != null && target.getChildCount() > 1) {
      throw Syntax.error(condition, "CONTAINS tests a whole column, not an element or field");
    }
    Receiver place = Receiver.of(column);
    Subject subject = inputs -> value -> value;
    if (target.fieldName != null) {
      int index = place.fieldIndex(Names.of(target.fieldName));
      UserType user = (UserType) column.type();
      subject = inputs -> value -> user.split(value)[index];
      place = place.field(index);
    } else if (target.element != null) {
      if (!(column.type() instanceof CollectionType collection) || collection instanceof SetType) {
        throw invalid(
            "Only lists and maps take [...], and "
                + column.name()
                + " is of type "
                + column.type());
      }
      subject = element(collection, planning.value(target.element, place.subscript()), column);
      place = place.value();
    }
    Comparison comparison = comparison(condition);
    Operands operands = operands(planning, condition, comparison.operand(place));
    return new Condition(column, place.type(), subject, comparison, operands);
  }

  /** Checks the bound values, and returns the test of a live row. */
  Predicate<Row> bind(Inputs inputs) {
    Function<byte[], byte @Nullable []> part = subject.bind(inputs);
    List<byte @Nullable []> expected = new ArrayList<>();
    for (byte[] operand : operands.bind(inputs)) {
      expected.add(check(operand));
    }
    return row -> {
      byte[] whole = Elements.wholeValue(row, column);
      byte[] actual = whole == null ? null : part.apply(whole);
      return expected.stream().anyMatch(operand -> holds(actual, operand));
    };
  }

  /** A collection that is not frozen has no empty value apart from null. */
  private byte @Nullable [] check(byte @Nullable [] operand) {
    boolean empty =
        operand != null
            && type instanceof CollectionType
            && type.isMultiCell()
            && !comparison.isContains()
            && Values.asInt(operand) == 0;
    if ((operand == null || empty) && (comparison.isRange() || comparison.isContains())) {
      throw invalid(
          "Only =, != and IN can compare " + column.name() + " with null or with nothing");
    }
    return empty ? null : operand;
  }

  private boolean holds(byte @Nullable [] actual, byte @Nullable [] operand) {
    if (actual != null && operand != null) {
      return comparison.holds(type, actual, operand);
    }
    boolean bothNull = actual == null && operand == null;
    return comparison == Comparison.NOT_EQUAL ? !bothNull : bothNull;
  }

  private static Subject element(CollectionType type, Term subscript, Column column) {
    return inputs -> {
      byte[] key = subscript.evaluatePresent(inputs, "a key or index of " + column.name());
      if (type instanceof MapType) {
        return map -> Composites.lookUp(type, map, key);
      }
      int index = Operation.listIndex(key);
      return list -> index < Values.asInt(list) ? type.split(list).get(index) : null;
    };
  }

  private static Comparison comparison(ConditionContext condition) {
    if (condition.comparison() != null) {
      return Comparison.of(condition.comparison());
    }
    if (condition.IN() != null) {
      return Comparison.IN;
    }
    return condition.KEY() == null ? Comparison.CONTAINS : Comparison.CONTAINS_KEY;
  }

  private static Operands operands(Planning planning, ConditionContext condition, Receiver place) {
    String subject = "the condition on " + place.name();
    InValuesContext in = condition.inValues();
    if (in == null) {
      Term term = planning.value(condition.expression(), place);
      return inputs -> Collections.singletonList(term.evaluateSet(inputs, subject));
    }
    if (in.marker() != null) {
      Term list = planning.marker(in.marker(), place.alternatives());
      planning.variables().admitNullElements(in.marker());
      return inputs ->
          Arrays.asList(Composites.nullableElements(list.evaluatePresent(inputs, subject)));
    }
    List<ExpressionContext> items =
        in.expressions() == null ? List.of() : in.expressions().expression();
    List<Term> terms = items.stream().map(item -> planning.value(item, place)).toList();
    return inputs -> {
      List<byte @Nullable []> values = new ArrayList<>();
      terms.forEach(term -> values.add(term.evaluate(inputs)));
      values.removeIf(value -> value == QueryOptions.UNSET);
      return values;
    };
  }
}
