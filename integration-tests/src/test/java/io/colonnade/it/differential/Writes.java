package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;

import io.colonnade.it.differential.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Writes {@code INSERT}, {@code UPDATE}, {@code DELETE} and batches. */
final class Writes {
  private final Table table;
  private final Terms terms;
  private final Dice dice;
  private final LongSupplier timestamps;
  private final Restrictions restrictions;
  private final Assignments assignments;

  /**
   * In a conditional write, Cassandra sees a list only in a row that has a condition of its own.
   */
  Writes(Table table, Terms terms, Dice dice, LongSupplier timestamps) {
    this(
        table,
        terms,
        dice,
        timestamps,
        table.kind() == Table.Kind.PLAIN || table.statics().isEmpty());
  }

  private Writes(
      Table table, Terms terms, Dice dice, LongSupplier timestamps, boolean mayReadLists) {
    this.table = table;
    this.terms = terms;
    this.dice = dice;
    this.timestamps = timestamps;
    this.restrictions = new Restrictions(table, terms, dice);
    this.assignments = new Assignments(terms, dice, mayReadLists);
  }

  String next() {
    boolean conditional = table.kind() == Table.Kind.CONDITIONAL;
    return dice.percent(conditional ? 25 : 12)
        ? batch(conditional)
        : single(conditional, table.kind() == Table.Kind.PLAIN);
  }

  private String batch(boolean conditional) {
    boolean timedAsOne = table.kind() == Table.Kind.PLAIN && dice.percent(40);
    // A conditional batch has to stay in one partition.
    Writes members =
        conditional
            ? new Writes(
                dice.slips() ? table : table.withOnePartition(), terms, dice, timestamps, false)
            : this;
    StringBuilder batch = new StringBuilder("BEGIN ");
    batch.append(
        table.kind() == Table.Kind.COUNTER != dice.slips()
            ? "COUNTER "
            : dice.maybe(50, "UNLOGGED "));
    batch.append("BATCH").append(timedAsOne ? " USING TIMESTAMP " + timestamp() : "");
    for (int left = dice.between(1, 4); left > 0; left--) {
      boolean timed = table.kind() == Table.Kind.PLAIN && (!timedAsOne || dice.slips());
      batch
          .append(' ')
          .append(members.single(conditional && (left == 1 || dice.percent(30)), timed))
          .append(dice.maybe(70, ";"));
    }
    return batch + " APPLY BATCH";
  }

  private String single(boolean conditional, boolean timed) {
    if (table.kind() == Table.Kind.COUNTER) {
      return update(false, dice.slips());
    }
    int choice = dice.below(100);
    return choice < 40
        ? insert(conditional, timed)
        : choice < 72 ? update(conditional, timed) : delete(conditional, timed);
  }

  private String insert(boolean conditional, boolean timed) {
    List<Column> cells = someCells(0);
    List<Column> columns = new ArrayList<>(keyFor(cells));
    columns.removeIf(column -> dice.slips());
    columns.addAll(cells);
    List<Column> shuffled = dice.sample(columns, columns.size());
    String values =
        dice.percent(12)
                && (table.kind() == Table.Kind.PLAIN || columns.containsAll(table.primaryKey()))
            ? "JSON "
                + Terms.bindable(Value.cqlString(json(shuffled)))
                + dice.oneOf("", " DEFAULT NULL", " DEFAULT UNSET")
            : shuffled.stream()
                .map(
                    column ->
                        cells.contains(column) ? terms.orNull(column.type()) : terms.of(column))
                .collect(joining(", ", "(" + Table.names(shuffled) + ") VALUES (", ")"));
    return "INSERT INTO "
        + table.name()
        + " "
        + values
        + (conditional ? " IF NOT EXISTS" : "")
        + using(timed, true);
  }

  private String json(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                Value.jsonString(column.name())
                    + ": "
                    + dice.pick(
                            (dice.slips() && !column.isPartitionKey() ? dice.pick(columns) : column)
                                .type()
                                .values())
                        .json())
        .collect(joining(", ", "{", "}"));
  }

  private String update(boolean conditional, boolean timed) {
    List<Column> cells = someCells(1);
    String set = cells.stream().map(assignments::assignment).collect(joining(", "));
    return "UPDATE "
        + table.name()
        + using(timed, table.kind() != Table.Kind.COUNTER)
        + " SET "
        + set
        + rowsAndConditions(cells, conditional);
  }

  private String delete(boolean conditional, boolean timed) {
    String from = " FROM " + table.name() + using(timed, false);
    int choice = dice.below(100);
    if (choice < 40) {
      List<Column> cells = someCells(1);
      return "DELETE "
          + cells.stream().map(assignments::target).collect(joining(", "))
          + from
          + rowsAndConditions(cells, conditional);
    }
    if (choice < 55 || (conditional && dice.percent(90))) {
      return "DELETE" + from + rowsAndConditions(List.of(), conditional);
    }
    List<String> relations =
        restrictions.equal(table.partitionKey(), table.kind() == Table.Kind.PLAIN ? 10 : 0);
    if (choice < 95) {
      relations.addAll(restrictions.clusteringRange(10));
    }
    return "DELETE"
        + from
        + restrictions.where(relations)
        + (conditional ? conditions(table.cells()) : "");
  }

  private String rowsAndConditions(List<Column> cells, boolean conditional) {
    List<Column> key = keyFor(cells);
    int inChance = table.kind() == Table.Kind.CONDITIONAL ? 1 : 10;
    boolean staticOnly = key.size() < table.primaryKey().size();
    return restrictions.where(restrictions.equal(key, inChance))
        + (conditional
            ? conditions(staticOnly && !dice.slips() ? table.statics() : table.cells())
            : "");
  }

  private String conditions(List<Column> candidates) {
    return dice.percent(25)
        ? " IF EXISTS"
        : " IF "
            + String.join(
                " AND ",
                dice.some(
                    1,
                    2,
                    () ->
                        assignments.condition(
                            dice.pick(dice.slips() ? table.primaryKey() : candidates))));
  }

  /**
   * Different columns, as a rule. Now and then one is named twice, or a key column is among them.
   */
  private List<Column> someCells(int min) {
    List<Column> cells = dice.sample(table.cells(), dice.between(min, 3));
    if (dice.percent(3)) {
      cells.add(dice.pick(dice.percent(20) ? table.primaryKey() : table.cells()));
    }
    return cells;
  }

  private List<Column> keyFor(List<Column> cells) {
    boolean staticOnly = !cells.isEmpty() && cells.stream().allMatch(Column::isStatic);
    return staticOnly && dice.percent(90) ? table.partitionKey() : table.primaryKey();
  }

  private String using(boolean timed, boolean mayExpire) {
    List<String> items = new ArrayList<>();
    if (timed && dice.percent(80)) {
      items.add("TIMESTAMP " + timestamp());
    }
    if (mayExpire ? dice.percent(20) : dice.slips()) {
      // In a conditional write, Cassandra judges expiry by its own clock.
      items.add(
          "TTL "
              + (table.kind() == Table.Kind.PLAIN
                  ? terms.count(0, 6)
                  : terms.count(80_000, 90_000)));
    }
    return items.isEmpty() ? "" : " USING " + String.join(" AND ", dice.sample(items, 2));
  }

  private String timestamp() {
    return Terms.bindable(timestamps.getAsLong());
  }
}
