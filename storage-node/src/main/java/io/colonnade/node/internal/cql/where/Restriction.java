package io.colonnade.node.internal.cql.where;

import static io.colonnade.protocol.types.NativeType.COUNTER;

import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.types.MapType;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One relation of a WHERE clause.
 *
 * @param columns one, or several successive clustering columns that are compared as a tuple
 * @param mapKey set if the relation is on one entry of a map
 * @param tupleForm whether it was written with the columns in parentheses
 */
record Restriction(
    List<Column> columns,
    Comparison comparison,
    Operands operands,
    @Nullable Term mapKey,
    boolean tupleForm) {

  /** The right-hand side. */
  @FunctionalInterface
  interface Operands {
    /** A value for each column: once, or for IN any number of times. None is null or unset. */
    List<byte[][]> bind(Inputs inputs);
  }

  /** The right-hand side of a relation on one column, with one value. */
  record Single(Term term, String subject) implements Operands {
    byte[] value(Inputs inputs) {
      return term.evaluatePresent(inputs, subject);
    }

    @Override
    public List<byte[][]> bind(Inputs inputs) {
      return Collections.singletonList(new byte[][] {value(inputs)});
    }
  }

  static Restriction of(Column column, Comparison comparison, Term value) {
    return new Restriction(
        List.of(column), comparison, new Single(value, column.name()), null, false);
  }

  Column first() {
    return columns.get(0);
  }

  /** Whether it names whole values, with = or IN. */
  boolean isPointwise() {
    return mapKey == null && (comparison == Comparison.EQUAL || comparison == Comparison.IN);
  }

  boolean isOnElements() {
    return mapKey != null || comparison.isContains();
  }

  /** Whether both may be given, although they share a column. */
  boolean combinesWith(Restriction other) {
    if (comparison.isRange() && other.comparison.isRange()) {
      return first().equals(other.first())
          && comparison.isLowerBound() != other.comparison.isLowerBound();
    }
    return isOnElements() && other.isOnElements();
  }

  /** Tests rows that no key could pick out. Only = may be on several columns. */
  Predicate<RowView> filter(Inputs inputs) {
    List<byte[][]> alternatives = operands.bind(inputs);
    if (mapKey != null) {
      MapType type = (MapType) first().type();
      byte[] key = mapKey.evaluatePresent(inputs, "a key of " + first().name());
      return row -> {
        byte[] map = row.value(first());
        byte[] value = map == null ? null : Composites.lookUp(type, map, key);
        return value != null && comparison.holds(type.value(), value, alternatives.get(0)[0]);
      };
    }
    if (comparison == Comparison.IN && first().type() != COUNTER) {
      Set<byte[]> wanted = new TreeSet<>(first().type()::compare);
      alternatives.forEach(values -> wanted.add(values[0]));
      return row -> {
        byte[] value = row.value(first());
        return value != null && wanted.contains(value);
      };
    }
    return row -> alternatives.stream().anyMatch(values -> matches(row, values));
  }

  private boolean matches(RowView row, byte[][] values) {
    for (int i = 0; i < values.length; i++) {
      byte[] value = row.value(columns.get(i));
      if (value == null || !comparison.holds(columns.get(i).type(), value, values[i])) {
        return false;
      }
    }
    return true;
  }
}
