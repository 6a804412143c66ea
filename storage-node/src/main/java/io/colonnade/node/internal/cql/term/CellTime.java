package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.INT;
import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.NativeType;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code writetime}, {@code maxwritetime} or {@code ttl}. The first and last give a list for a
 * value that lies in many cells.
 */
record CellTime(String function, Stored operand) implements Expression {
  static final Set<String> NAMES = Set.of("writetime", "maxwritetime", "ttl");

  @Override
  public CqlType exactType() {
    NativeType one = function.equals("ttl") ? INT : BIGINT;
    return givesList() ? new ListType(one, true) : one;
  }

  @Override
  public Term compile(Receiver receiver) {
    requireFit(receiver);
    if (requireNonNull(operand.root()).isPrimaryKey()) {
      throw invalid("Key column " + operand.label() + " has no " + function);
    }
    Term value = operand.select().term();
    Function<Inputs, List<@Nullable Cell>> cells = operand.compileCells();
    boolean ttl = function.equals("ttl");
    boolean list = givesList();
    boolean slice = operand instanceof ElementAccess access && access.isSlice();
    return inputs -> {
      byte[] found = value.evaluate(inputs);
      if (found == null || (slice && Values.asInt(found) == 0)) {
        return null;
      }
      Stream<@Nullable Cell> stored = cells.apply(inputs).stream();
      return list
          ? Composites.nullableList(stored.map(c -> time(c, ttl, inputs)).toArray(byte[][]::new))
          : time(newest(stored), ttl, inputs);
    };
  }

  @Override
  public void spell(Label label) {
    label.add(function + "(").add(operand).add(")");
  }

  private boolean givesList() {
    return operand.exactType().isMultiCell() && !function.equals("maxwritetime");
  }

  private static @Nullable Cell newest(Stream<@Nullable Cell> cells) {
    return cells.filter(Objects::nonNull).max(Comparator.comparing(Cell::stamp)).orElse(null);
  }

  private static byte @Nullable [] time(@Nullable Cell cell, boolean ttl, Inputs inputs) {
    if (cell == null || (ttl && !cell.stamp().isExpiring())) {
      return null;
    }
    return ttl
        ? Values.ofInt((int) (cell.stamp().seconds() - inputs.nowSeconds()))
        : Values.ofLong(cell.stamp().timestamp());
  }
}
