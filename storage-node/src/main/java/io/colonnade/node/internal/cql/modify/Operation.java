package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.TEXT;

import com.google.common.primitives.Bytes;
import io.colonnade.node.internal.cql.function.Operator;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.RowBuilder;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.NativeType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does to one column of each row that it names.
 *
 * @param readsFirst whether it depends on what the column holds
 */
record Operation(Column column, boolean readsFirst, Action action) {
  @FunctionalInterface
  interface Action {
    /** Changes a row, given what it holds now if the operation reads first. */
    void apply(RowBuilder row, Row current, Inputs inputs, Writer writer);
  }

  /** Gives the column a value. Null deletes it, and unset leaves it alone. */
  static Operation set(Column column, Term term) {
    return new Operation(
        column,
        false,
        (row, current, inputs, writer) -> {
          byte[] value = term.evaluate(inputs);
          if (value == QueryOptions.UNSET) {
            return;
          }
          if (!column.isMultiCell()) {
            writer.put(row, column, value);
            return;
          }
          writer.clear(row, column);
          if (value != null) {
            writer.putAll(row, column, value, false, inputs.generator());
          }
        });
  }

  static Operation delete(Column column) {
    return new Operation(
        column, false, (row, current, inputs, writer) -> writer.put(row, column, null));
  }

  /** Adds to a collection. Null and unset add nothing. */
  static Operation addAll(Column column, Term term, boolean atFront) {
    return new Operation(
        column,
        false,
        (row, current, inputs, writer) -> {
          byte[] value = term.evaluate(inputs);
          if (value != null && value != QueryOptions.UNSET) {
            writer.putAll(row, column, value, atFront, inputs.generator());
          }
        });
  }

  /** Removes elements from a set or list, or keys from a map. */
  static Operation removeAll(Column column, CollectionType operand, Term term) {
    boolean list = operand instanceof ListType;
    return new Operation(
        column,
        list,
        (row, current, inputs, writer) -> {
          byte[] value = term.evaluate(inputs);
          if (value == null || value == QueryOptions.UNSET) {
            return;
          }
          List<byte[]> items = operand.split(value);
          for (byte[] path : list ? pathsHolding(items, current.elements(column)) : items) {
            writer.putElement(row, column, path, null);
          }
        });
  }

  /** Sets or with null deletes a map's entry, a set's element or a user type's field. */
  static Operation setElement(Column column, Term path, Term term) {
    String subject = "a key of " + column.name();
    return new Operation(
        column,
        false,
        (row, current, inputs, writer) -> {
          byte[] key = path.evaluatePresent(inputs, subject);
          byte[] value = term.evaluate(inputs);
          if (value != QueryOptions.UNSET) {
            writer.putElement(row, column, key, value);
          }
        });
  }

  /**
   * Sets or with null deletes a list's element. With no term it is a DELETE, which may be unset.
   */
  static Operation setAtIndex(Column column, Term index, @Nullable Term term) {
    String subject = "an index of " + column.name();
    return new Operation(
        column,
        true,
        (row, current, inputs, writer) -> {
          if (term == null && index.evaluate(inputs) == QueryOptions.UNSET) {
            return;
          }
          int position = listIndex(index.evaluatePresent(inputs, subject));
          List<Cell> cells = current.elements(column);
          if (position >= cells.size()) {
            throw invalid(
                "List "
                    + column.name()
                    + " has "
                    + cells.size()
                    + " elements, so no index "
                    + position);
          }
          byte[] value = term == null ? null : term.evaluate(inputs);
          if (value != QueryOptions.UNSET) {
            writer.putElement(row, column, cells.get(position).path(), value);
          }
        });
  }

  static Operation count(Column column, Term term, boolean adds) {
    return new Operation(
        column,
        false,
        (row, current, inputs, writer) -> {
          byte[] step = term.evaluate(inputs);
          if (step == QueryOptions.UNSET) {
            return;
          }
          if (step == null
              || step.length == 0
              || (!adds && Values.asLong(step) == Long.MIN_VALUE)) {
            throw invalid("The step of counter " + column.name() + " must fit a bigint");
          }
          writer.count(row, column, adds ? Values.asLong(step) : -Values.asLong(step));
        });
  }

  /** In a conditional update, adds to a number or appends to a string. A null column stays null. */
  static Operation addToValue(Column column, NativeType type, Term term) {
    return new Operation(
        column,
        true,
        (row, current, inputs, writer) -> {
          Cell cell = current.cell(column);
          if (cell == null || term.evaluate(inputs) == QueryOptions.UNSET) {
            return;
          }
          byte[] addend = term.evaluatePresent(inputs, "what is added to " + column.name());
          if (type == TEXT || type == ASCII) {
            writer.put(row, column, Bytes.concat(cell.value(), addend));
          } else if (cell.length() > 0 && addend.length > 0) {
            Number base = Numbers.decode(type, cell.value());
            writer.put(row, column, Operator.ADD.apply(type, base, Numbers.decode(type, addend)));
          }
        });
  }

  static int listIndex(byte[] index) {
    if (index.length == 0 || Values.asInt(index) < 0) {
      throw invalid("A list index must be a number from 0 up");
    }
    return Values.asInt(index);
  }

  private static List<byte[]> pathsHolding(List<byte[]> values, List<Cell> cells) {
    Set<byte[]> unwanted = new TreeSet<>(Arrays::compare);
    unwanted.addAll(values);
    return cells.stream().filter(cell -> unwanted.contains(cell.value())).map(Cell::path).toList();
  }
}
