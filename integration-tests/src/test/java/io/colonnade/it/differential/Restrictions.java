package io.colonnade.it.differential;

import io.colonnade.it.differential.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Writes the relations of {@code WHERE} clauses. */
record Restrictions(Table table, Terms terms, Dice dice) {

  /** Joins relations into a clause. They may stand in any order, and a slip loses one. */
  String where(List<String> relations) {
    List<String> kept =
        dice.percent(15) ? dice.sample(relations, relations.size()) : new ArrayList<>(relations);
    kept.removeIf(relation -> dice.slips());
    return kept.isEmpty() ? "" : " WHERE " + String.join(" AND ", kept);
  }

  /** Each column equal to one value or, with that chance, in a list. */
  List<String> equal(List<Column> columns, int inChance) {
    List<String> relations = new ArrayList<>();
    for (Column column : columns) {
      relations.add(
          column.name()
              + (dice.percent(inChance) ? " IN " + terms.in(column) : " = " + terms.of(column)));
    }
    return relations;
  }

  List<String> tokenRange() {
    String token = "token(" + Table.names(table.partitionKey()) + ")";
    Supplier<String> bound =
        () ->
            dice.percent(60)
                ? "token" + terms.tuple(table.partitionKey())
                : Terms.bindable(dice.pick(NativeValues.BY_TYPE.get("bigint")).cql());
    return dice.percent(15) ? List.of(token + " = " + bound.get()) : slice(token, bound);
  }

  /** A prefix of the clustering key, and perhaps a range after it. */
  List<String> clusteringRange(int inChance) {
    List<Column> clustering = table.clustering();
    int prefix = dice.percent(50) ? 0 : dice.between(0, clustering.size());
    List<String> relations = prefix(clustering.subList(0, prefix), inChance);
    int first = prefix + (dice.slips() ? 1 : 0);
    if (first < clustering.size() && dice.percent(80)) {
      List<Column> rest = clustering.subList(first, clustering.size());
      relations.addAll(
          dice.percent(65)
              ? slice(rest.get(0).name(), () -> terms.of(rest.get(0).type()))
              : tupleSlice(rest));
    }
    return relations;
  }

  private List<String> prefix(List<Column> columns, int inChance) {
    if (columns.isEmpty() || dice.percent(80)) {
      return equal(columns, inChance);
    }
    String names = "(" + Table.names(columns) + ")";
    String tuples = String.join(", ", dice.some(1, 3, () -> terms.tuple(columns)));
    return new ArrayList<>(
        List.of(
            names
                + (dice.percent(2 * inChance)
                    ? " IN (" + tuples + ")"
                    : " = " + terms.tuple(columns))));
  }

  /** The two ends may be of different lengths. */
  private List<String> tupleSlice(List<Column> columns) {
    List<String> relations = new ArrayList<>();
    for (String operator : sliceOperators()) {
      List<Column> used = columns.subList(0, dice.between(1, columns.size()));
      relations.add("(" + Table.names(used) + ") " + operator + " " + terms.tuple(used));
    }
    return relations;
  }

  private List<String> slice(String left, Supplier<String> bound) {
    return sliceOperators().stream()
        .map(operator -> left + " " + operator + " " + bound.get())
        .toList();
  }

  private List<String> sliceOperators() {
    return dice.sample(
        List.of(
            dice.oneOf(">", ">="),
            dice.slips() ? dice.oneOf("=", ">", "!=") : dice.oneOf("<", "<=")),
        dice.between(1, 2));
  }

  /** A relation that needs {@code ALLOW FILTERING}. */
  String filter() {
    Column column = dice.pick(dice.percent(80) ? table.cells() : table.primaryKey());
    Type type = column.type();
    if (type.isCollection() && dice.percent(type.multiCell() ? 97 : 50)) {
      return column.name()
          + switch (type.kind() == Type.Kind.MAP ? dice.below(3) : 0) {
            case 0 -> " CONTAINS " + terms.of(type.element());
            case 1 -> " CONTAINS KEY " + terms.of(type.part(0));
            default -> "[" + terms.of(type.part(0)) + "] = " + terms.of(type.element());
          };
    }
    return dice.percent(15)
        ? column.name() + " IN " + terms.in(column)
        : column.name() + dice.oneOf(" = ", " = ", " < ", " <= ", " > ", " >= ") + terms.of(type);
  }
}
