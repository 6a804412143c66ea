package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.colonnade.it.differential.Table.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * The endless, seeded sequence of statements for one table, in rounds.
 *
 * <p>A round depends on no earlier one, so a difference can be read from its round alone. It starts
 * from empty partitions, and draws its timestamps from a window so narrow that ties are common.
 */
final class Script {
  private static final int WINDOW = 5;

  private final Dice dice;
  private final Terms terms;
  private final Types types;
  private Table table;
  private int round;
  private int nowInSeconds;

  Script(Table table, Types types, Dice dice, int nowInSeconds) {
    this.table = table;
    this.types = types;
    this.dice = dice;
    this.terms = new Terms(dice);
    this.nowInSeconds = nowInSeconds;
  }

  Table table() {
    return table;
  }

  List<Step> nextRound() {
    round++;
    List<Step> steps = new ArrayList<>();
    if (table.kind() != Table.Kind.PLAIN) {
      table = table.withKeysOfRound(round);
    } else {
      steps.add(exactly(deleteEverything(), true));
    }
    Writes writes = new Writes(table, terms, dice, this::timestamp);
    Reads reads = new Reads(table, terms, dice);
    for (int burst = 0; burst < 2; burst++) {
      steps.addAll(dice.some(3, 14, () -> step(writes.next(), true)));
      steps.addAll(dice.some(4, 14, () -> step(reads.next(), false)));
      steps.add(exactly(reads.everything(), false));
    }
    return steps;
  }

  /** The statement that changes the table as the rounds from now on expect it. */
  String alterTable() {
    List<Column> cells = new ArrayList<>(table.cells());
    Column first = cells.get(0);
    String change;
    if (dice.percent(50)
        && cells.size() > 3
        && !(first.type().kind() == Type.Kind.USER && first.type().multiCell())) {
      change = "DROP " + cells.remove(0).name();
    } else {
      Column added =
          new Column(
              "added" + round,
              table.kind() == Table.Kind.COUNTER ? Type.COUNTER : types.any(),
              false);
      cells.add(added);
      change = "ADD " + added.declaration();
    }
    String alteration = "ALTER TABLE " + table.name() + " " + change;
    table = table.altered(alteration, cells);
    return alteration;
  }

  /** Shadows earlier rounds. Keys that a slip or an expression made up keep their rows. */
  private String deleteEverything() {
    List<List<String>> values =
        table.partitionKey().stream()
            .map(
                column ->
                    column.type().values().stream()
                        .map(value -> column.name() + " = " + value.cql())
                        .toList())
            .toList();
    return Lists.cartesianProduct(values).stream()
        .map(key -> "DELETE FROM " + table.name() + " WHERE " + String.join(" AND ", key) + ";")
        .collect(
            joining(
                " ",
                "BEGIN UNLOGGED BATCH USING TIMESTAMP " + (windowStart() - 2) + " ",
                " APPLY BATCH"));
  }

  private Step step(String draft, boolean writes) {
    nowInSeconds += dice.percent(12) ? 1 : 0;
    Step step = terms.toStep(draft, writes, timestamp(), nowInSeconds);
    // Without clustering columns, Cassandra refuses its own paging state for groups, and hangs up.
    return table.clustering().isEmpty() && draft.contains(" GROUP BY ") ? step.unpaged() : step;
  }

  private Step exactly(String cql, boolean writes) {
    return new Step(cql, writes, false, List.of(), 5000, timestamp(), nowInSeconds);
  }

  private long timestamp() {
    return windowStart() + dice.below(WINDOW);
  }

  private long windowStart() {
    return 10L * round;
  }
}
