package io.colonnade.it.differential;

import io.colonnade.it.differential.Table.Column;
import java.util.List;

/**
 * Writes what a statement does to one column, and what it expects of one.
 *
 * @param mayReadLists whether to change lists by index and by value, which needs a read
 */
record Assignments(Terms terms, Dice dice, boolean mayReadLists) {

  /** An item of {@code SET}. */
  String assignment(Column column) {
    Type type = column.type();
    String name = column.name();
    if (type.equals(Type.COUNTER) && !dice.slips()) {
      return step(name, dice.oneOf("+", "-"), Terms.bindable(terms.literal(type)));
    }
    if (type.parts().isEmpty() || !(type.multiCell() ? dice.percent(70) : dice.slips())) {
      return name + " = " + terms.orNull(type);
    }
    if (type.kind() == Type.Kind.USER) {
      int field = dice.below(type.parts().size());
      return name + "." + Type.field(field) + " = " + terms.orNull(type.part(field));
    }
    return switch (isOffLimits(type) ? dice.pick(List.of(1, 3)) : dice.below(5)) {
      case 0 -> step(name, "-", type.kind() == Type.Kind.MAP ? keys(type) : terms.of(type));
      case 1 ->
          type.kind() == Type.Kind.LIST || dice.slips()
              ? name + " = " + terms.of(type) + " + " + name
              : step(name, "+", terms.orNull(type));
      case 2 ->
          type.kind() != Type.Kind.SET || dice.slips()
              ? element(column) + " = " + terms.orNull(type.element())
              : step(name, "-", terms.of(type));
      default -> step(name, "+", terms.of(type));
    };
  }

  private boolean isOffLimits(Type type) {
    return type.kind() == Type.Kind.LIST && !mayReadLists;
  }

  private String step(String column, String sign, String value) {
    return dice.percent(30)
        ? column + " " + sign + "= " + value
        : column + " = " + column + " " + sign + " " + value;
  }

  private String keys(Type map) {
    return Terms.bindable(
        map.part(0),
        "{" + String.join(", ", dice.some(0, 2, () -> terms.literal(map.part(0)))) + "}");
  }

  /** An item of {@code DELETE}. */
  String target(Column column) {
    Type type = column.type();
    if (type.parts().isEmpty()
        || isOffLimits(type)
        || !(type.multiCell() ? dice.percent(60) : dice.slips())) {
      return column.name();
    }
    return type.kind() == Type.Kind.USER
        ? column.name() + "." + Type.field(dice.below(type.parts().size()))
        : element(column);
  }

  private String element(Column column) {
    Type type = column.type();
    String key =
        type.kind() == Type.Kind.LIST
            ? Terms.bindable(dice.pick(List.of(0, 0, 0, 1, 2, -1)))
            : terms.of(type.part(0));
    return column.name() + "[" + key + "]";
  }

  /** An item of {@code IF}. */
  String condition(Column column) {
    Type type = column.type();
    if (type.kind() == Type.Kind.USER && dice.percent(50)) {
      int field = dice.below(type.parts().size());
      return comparison(column.name() + "." + Type.field(field), type.part(field));
    }
    if (!type.isCollection() || dice.percent(40)) {
      return comparison(column.name(), type);
    }
    if (type.kind() != Type.Kind.SET && dice.percent(60)) {
      return comparison(element(column), type.element());
    }
    return type.kind() == Type.Kind.MAP && dice.percent(50)
        ? column.name() + " CONTAINS KEY " + terms.of(type.part(0))
        : column.name() + " CONTAINS " + terms.of(type.element());
  }

  private String comparison(String left, Type type) {
    return left
        + switch (dice.below(8)) {
          case 0 -> " IN (" + String.join(", ", dice.some(0, 3, () -> terms.orNull(type))) + ")";
          case 1, 2 -> dice.oneOf(" < ", " <= ", " > ", " >= ") + terms.of(type);
          case 3 -> dice.oneOf(" = ", " != ") + Terms.bindable("null");
          case 4, 5 -> " = " + terms.of(type);
          default -> " != " + terms.of(type);
        };
  }
}
