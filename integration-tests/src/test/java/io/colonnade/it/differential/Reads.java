package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;

import io.colonnade.it.differential.Table.Column;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code SELECT} statements. */
final class Reads {
  private final Table table;
  private final Terms terms;
  private final Dice dice;
  private final Restrictions restrictions;
  private final Selectors selectors;

  Reads(Table table, Terms terms, Dice dice) {
    this.table = table;
    this.terms = terms;
    this.dice = dice;
    this.restrictions = new Restrictions(table, terms, dice);
    this.selectors = new Selectors(table, terms, dice);
  }

  /** All that this round can have written. */
  String everything() {
    Column key = table.partitionKey().get(0);
    if (table.kind() != Table.Kind.PLAIN) {
      return "SELECT * FROM %s WHERE %s IN %s"
          .formatted(table.name(), key.name(), Value.join(key.type().values(), "()", "[]").cql());
    }
    String times =
        table.cells().stream()
            .map(cell -> "writetime(%1$s), ttl(%1$s)".formatted(cell.name()))
            .collect(joining(", "));
    return "SELECT " + Table.names(table.columns()) + ", " + times + " FROM " + table.name();
  }

  String next() {
    boolean byKey = table.kind() != Table.Kind.PLAIN || dice.percent(65);
    List<String> relations = new ArrayList<>();
    if (byKey) {
      relations.addAll(restrictions.equal(table.partitionKey(), 35));
    } else if (dice.percent(40)) {
      relations.addAll(restrictions.tokenRange());
    }
    return dice.percent(6) ? distinct(relations) : rows(relations, byKey);
  }

  private String distinct(List<String> relations) {
    List<Column> columns = new ArrayList<>(table.partitionKey());
    columns.addAll(dice.sample(dice.slips() ? table.cells() : table.statics(), dice.between(0, 2)));
    return "SELECT "
        + dice.maybe(10, "JSON ")
        + "DISTINCT "
        + Table.names(columns)
        + " FROM "
        + table.name()
        + where(relations)
        + dice.maybe(30, " LIMIT " + terms.count(1, 3));
  }

  private String rows(List<String> relations, boolean byKey) {
    boolean filtering = dice.percent(25);
    if (dice.percent(byKey ? 55 : 20)) {
      relations.addAll(restrictions.clusteringRange(25));
    }
    if (filtering) {
      relations.addAll(dice.some(1, dice.percent(75) ? 1 : 2, restrictions::filter));
    }
    boolean grouped = dice.percent(12);
    boolean ordered = dice.percent(byKey ? 35 : 1);
    String selection = selection(grouped || dice.percent(8));
    // Cassandra does not sort SELECT JSON * across partitions.
    return "SELECT "
        + dice.maybe(ordered && selection.equals("*") ? 0 : 8, "JSON ")
        + selection
        + " FROM "
        + table.name()
        + where(relations)
        + (grouped ? groupBy() : "")
        + (ordered ? orderBy() : "")
        + dice.maybe(15, " PER PARTITION LIMIT " + terms.count(1, 3))
        + dice.maybe(30, " LIMIT " + terms.count(1, 6))
        + dice.maybe(filtering ? 97 : byKey ? 5 : 80, " ALLOW FILTERING");
  }

  /** Tables that are not emptied between rounds keep their key relation, or scans would grow. */
  private String where(List<String> relations) {
    return table.kind() == Table.Kind.PLAIN
        ? restrictions.where(relations)
        : " WHERE " + String.join(" AND ", relations);
  }

  private String selection(boolean aggregates) {
    if (dice.percent(aggregates ? 10 : 45)) {
      return "*";
    }
    return String.join(", ", dice.some(1, 3, aggregates ? selectors::aggregate : selectors::plain));
  }

  private String groupBy() {
    List<Column> key = table.primaryKey();
    int from = dice.percent(15) ? dice.below(key.size()) : 0;
    int to =
        dice.between(
            Math.max(from + 1, dice.slips() ? 1 : table.partitionKey().size()), key.size());
    return " GROUP BY " + Table.names(key.subList(from, to));
  }

  private String orderBy() {
    List<Column> clustering = table.clustering();
    if (clustering.isEmpty()) {
      return dice.slips() ? " ORDER BY v0" : "";
    }
    int from = dice.percent(10) ? dice.below(clustering.size()) : 0;
    int to = dice.percent(75) ? from + 1 : dice.between(from + 1, clustering.size());
    return clustering.subList(from, to).stream()
        .map(column -> column.name() + dice.oneOf("", " ASC", " DESC", " DESC"))
        .collect(joining(", ", " ORDER BY ", ""));
  }
}
