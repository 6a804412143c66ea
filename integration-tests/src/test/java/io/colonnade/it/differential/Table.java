package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A generated table. */
record Table(
    String name,
    Kind kind,
    List<Column> partitionKey,
    List<Column> clustering,
    List<Column> cells,
    String definition) {

  /** How a table is written. The last two take their timestamps from the server's clock. */
  enum Kind {
    PLAIN,
    CONDITIONAL,
    COUNTER
  }

  record Column(String name, Type type, boolean isStatic) {
    boolean isPartitionKey() {
      return name.startsWith("p");
    }

    String declaration() {
      return name + " " + type.cql() + (isStatic ? " STATIC" : "");
    }
  }

  static Table generate(String name, Kind kind, Types types, Dice dice) {
    List<Column> partitionKey = new ArrayList<>();
    if (kind == Kind.PLAIN) {
      int parts = dice.percent(70) ? 1 : 2;
      for (int i = 0; i < parts; i++) {
        Type type = types.sortable(1);
        List<Value> few =
            type.values().stream()
                .filter(Table::isNotEmpty)
                .distinct()
                .limit(parts == 1 ? 4 : 2)
                .toList();
        partitionKey.add(
            new Column(
                "p" + i, new Type(type.kind(), type.cql(), false, type.parts(), few), false));
      }
    } else {
      partitionKey.add(roundKey(0));
    }
    List<Column> clustering = new ArrayList<>();
    for (int left = dice.pick(List.of(0, 1, 1, 2, 2, 2, 3)); left > 0; left--) {
      clustering.add(new Column("c" + clustering.size(), types.sortable(2), false));
    }
    List<Column> cells = new ArrayList<>();
    boolean hasStatics = !clustering.isEmpty() && dice.percent(60);
    for (int left = dice.between(3, 7); left > 0; left--) {
      String column = cells.size() == 2 ? "\"V 2\"" : "v" + cells.size();
      cells.add(
          new Column(
              column, kind == Kind.COUNTER ? Type.COUNTER : types.any(), hasStatics && left <= 2));
    }
    Table table = new Table(name, kind, partitionKey, clustering, cells, "");
    return new Table(name, kind, partitionKey, clustering, cells, table.define(dice));
  }

  /** An empty partition key is refused, and would keep a round from deleting the others. */
  private static boolean isNotEmpty(Value value) {
    return !value.cql().equals("''") && !value.cql().equals("0x");
  }

  private static Column roundKey(int round) {
    List<Value> keys =
        Stream.of(2 * round, 2 * round + 1)
            .map(key -> new Value(key.toString(), key.toString()))
            .toList();
    return new Column("p0", Type.nativeType("int", keys), false);
  }

  private String define(Dice dice) {
    String columns = columns().stream().map(Column::declaration).collect(joining(", "));
    String key =
        "(" + names(partitionKey) + ")" + (clustering.isEmpty() ? "" : ", " + names(clustering));
    String order =
        clustering.stream()
            .map(column -> column.name() + dice.oneOf(" ASC", " DESC"))
            .collect(joining(", "));
    int ttl = kind == Kind.PLAIN && dice.percent(15) ? 6 : 0;
    return "CREATE TABLE %s (%s, PRIMARY KEY (%s)) WITH default_time_to_live = %d%s"
        .formatted(
            name,
            columns,
            key,
            ttl,
            order.isEmpty() ? "" : " AND CLUSTERING ORDER BY (" + order + ")");
  }

  static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining(", "));
  }

  /** This table with partition keys that no earlier round has used. */
  Table withKeysOfRound(int round) {
    return new Table(name, kind, List.of(roundKey(round)), clustering, cells, definition);
  }

  /** This table with only the first of its partition keys. */
  Table withOnePartition() {
    Column key = partitionKey.get(0);
    Type one = Type.nativeType(key.type().cql(), key.type().values().subList(0, 1));
    return new Table(
        name, kind, List.of(new Column(key.name(), one, false)), clustering, cells, definition);
  }

  /** This table after {@code alteration}, which leaves it with {@code newCells}. */
  Table altered(String alteration, List<Column> newCells) {
    return new Table(
        name, kind, partitionKey, clustering, newCells, definition + ";\n" + alteration);
  }

  List<Column> primaryKey() {
    return Stream.concat(partitionKey.stream(), clustering.stream()).toList();
  }

  List<Column> columns() {
    return Stream.concat(primaryKey().stream(), cells.stream()).toList();
  }

  List<Column> statics() {
    return cells.stream().filter(Column::isStatic).toList();
  }
}
