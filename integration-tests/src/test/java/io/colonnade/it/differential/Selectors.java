package io.colonnade.it.differential;

import io.colonnade.it.differential.Table.Column;
import java.util.List;
import java.util.function.Supplier;

/** Writes what a {@code SELECT} returns. */
record Selectors(Table table, Terms terms, Dice dice) {
  private static final List<String> TIMES = List.of("timestamp", "date", "timeuuid");

  String plain() {
    Column column = dice.pick(table.columns());
    String selector =
        switch (dice.below(12)) {
          case 0, 1 -> cellTime(dice.slips() ? column : dice.pick(table.cells()));
          case 2 -> dice.oneOf("to_json(", "toJson(") + column.name() + ")";
          case 3 -> "token(" + Table.names(table.partitionKey()) + ")";
          case 4, 5, 6, 7 ->
              derived(column.name(), dice.slips() ? mistakenType(column) : column.type());
          case 8 ->
              dice.percent(15) && column.type().parts().isEmpty()
                  ? "(" + column.type().cql() + ") " + terms.of(column.type())
                  : column.name();
          case 9 ->
              dice.percent(15)
                  ? "(" + column.name() + ", " + dice.pick(table.columns()).name() + ")"
                  : column.name();
          default -> dice.slips() ? "missing" : column.name();
        };
    // Some of Cassandra's names for results depend on hash order, or on the spelling it met first.
    boolean needsAlias = selector.matches("(?s)to_?[jJ]son.*|.*(\\{|_u\\d).*");
    return selector
        + dice.maybe(needsAlias ? 100 : 10, " AS " + dice.oneOf("a", "b", "\"An Alias\""));
  }

  String aggregate() {
    Column column = dice.pick(table.columns());
    boolean sums = column.type().isNumber() || dice.slips();
    return switch (dice.below(6)) {
      case 0 -> dice.oneOf("count(*)", "count(1)");
      case 1 -> "count(" + column.name() + ")";
      case 2 -> column.name();
      default ->
          (sums ? dice.oneOf("sum", "avg", "min", "max") : dice.oneOf("min", "max"))
              + "("
              + column.name()
              + ")";
    };
  }

  /** A long is not mistaken for a time, of which Cassandra could make an invalid timeuuid. */
  private Type mistakenType(Column column) {
    Type other = dice.pick(table.columns()).type();
    return TIMES.contains(other.cql()) && column.type().cql().matches("bigint|counter")
        ? column.type()
        : other;
  }

  private String cellTime(Column column) {
    if (table.kind() != Table.Kind.PLAIN) {
      return column.name();
    }
    String cell =
        column.type().multiCell() && dice.percent(40)
            ? part(column.name(), column.type())
            : column.name();
    return dice.oneOf("writetime(", "writetime(", "ttl(", "ttl(", "maxwritetime(") + cell + ")";
  }

  private String derived(String column, Type type) {
    return switch (type.kind()) {
      case NATIVE -> ofNative(column, type);
      case LIST, SET, MAP ->
          type.kind() != Type.Kind.LIST && dice.percent(60)
              ? part(column, type)
              : ofCollection(column, type);
      case USER -> part(column, type);
      case VECTOR ->
          dice.oneOf("similarity_dot_product(", "similarity_euclidean(")
              + column
              + ", "
              + terms.of(type)
              + ")";
      case TUPLE -> column;
    };
  }

  private String part(String column, Type type) {
    if (type.kind() == Type.Kind.USER) {
      return column + "." + Type.field(dice.below(type.parts().size() + (dice.slips() ? 1 : 0)));
    }
    Supplier<String> key =
        () -> Terms.bindable(type.part(0), dice.pick(type.part(0).values()).cql());
    return column
        + "["
        + switch (dice.below(5)) {
          case 0 -> key.get() + " .. " + key.get();
          case 1 -> key.get() + " ..";
          case 2 -> ".. " + key.get();
          default -> key.get();
        }
        + "]";
  }

  private String ofCollection(String column, Type type) {
    String function =
        type.kind() == Type.Kind.MAP
            ? dice.oneOf("map_keys", "map_values", "collection_count")
            : "collection_"
                + (type.element().isNumber()
                    ? dice.oneOf("sum", "avg", "min")
                    : dice.oneOf("count", "min", "max"));
    return function + "(" + column + ")";
  }

  private String ofNative(String column, Type type) {
    if (type.isNumber() && dice.percent(80)) {
      return ofNumber(column, type);
    }
    if (TIMES.contains(type.cql()) && dice.percent(70)) {
      return dice.percent(70)
          ? dice.oneOf(
                  "to_date(",
                  "to_timestamp(",
                  "to_unix_timestamp(",
                  "min_timeuuid(",
                  "max_timeuuid(")
              + column
              + ")"
          : column + dice.oneOf(" + ", " - ") + dice.oneOf("1d", "1mo", "2h30m", "1y1d");
    }
    return switch (dice.below(8)) {
      case 0, 1, 2 -> cast(column, type, dice.oneOf("text", "ascii"));
      case 3 -> cast(column, type, dice.pick(NativeValues.TYPES));
      case 4 -> dice.oneOf("mask_default(", "mask_null(", "mask_hash(") + column + ")";
      default -> type.cql() + "_as_blob(" + column + ")";
    };
  }

  /**
   * Leaves out two casts: Cassandra cuts a decimal to a long, and trips on a DESC key's own type.
   */
  private static String cast(String column, Type from, String to) {
    return (from.cql().equals("decimal") && to.equals("varint"))
            || (column.startsWith("c") && to.equals(from.cql()))
        ? column
        : "cast(" + column + " AS " + to + ")";
  }

  private String ofNumber(String column, Type type) {
    List<Column> numbers =
        table.columns().stream().filter(other -> other.type().isNumber()).toList();
    String other =
        numbers.isEmpty() || dice.percent(40)
            ? dice.oneOf("2", "-3", "1.5", "0")
            : dice.pick(numbers).name();
    return switch (dice.below(6)) {
      case 0, 1 -> cast(column, type, dice.pick(NativeValues.NUMBERS));
      case 2 -> dice.oneOf("abs(", "round(", "-(") + column + ")";
      default -> column + dice.oneOf(" + ", " - ", " * ", " / ", " % ") + other;
    };
  }
}
