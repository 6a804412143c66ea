package io.colonnade.node.internal.data;

import static io.colonnade.node.internal.data.Tables.bytes;

import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The smallest write or deletion, in plain numbers. They are drawn from so few keys and timestamps
 * that they collide and tie all the time.
 *
 * @param row the clustering values, or null for the static row or the whole partition
 * @param span the deleted range of rows, or null
 * @param column null for a marker, or for the deletion of a row, a range or the partition
 * @param path null unless it is about one element
 */
public record Fact(
    int key, List<Integer> row, Span span, Column column, Integer path, Stamp stamp, byte[] value) {
  /** The time at which facts are read. Some have expired by then. */
  public static final long NOW = 100;

  public static final int KEYS = 3;

  /** The rows between two prefixes, in clustering order. */
  public record Span(List<Integer> start, boolean withStart, List<Integer> end, boolean withEnd) {
    public static Span random(Table table, Random random) {
      int columns = table.clustering().size();
      List<Integer> start = values(random.nextInt(columns + 1), random);
      List<Integer> end =
          random.nextInt(4) == 0 ? start : values(random.nextInt(columns + 1), random);
      return new Span(
          start,
          start.isEmpty() || random.nextBoolean(),
          end,
          end.isEmpty() || random.nextBoolean());
    }

    public Slice slice(Table table) {
      return Slice.of(table, encode(start), withStart, encode(end), withEnd);
    }

    boolean contains(Table table, List<Integer> row) {
      int afterStart = compare(table, row, start);
      int beforeEnd = -compare(table, row, end);
      return (afterStart > 0 || (afterStart == 0 && withStart))
          && (beforeEnd > 0 || (beforeEnd == 0 && withEnd));
    }
  }

  public static List<Fact> random(Table table, Random random, int count, int keys) {
    List<Fact> facts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      facts.add(random(table, random, random.nextInt(keys)));
    }
    return facts;
  }

  private static Fact random(Table table, Random random, int key) {
    Stamp deletion = Stamp.deletion(random.nextInt(9), random.nextInt(2));
    int ttl = random.nextInt(4) == 0 ? 1 + random.nextInt(2) : 0;
    Stamp write = Stamp.write(random.nextInt(12), ttl, NOW - random.nextInt(3));
    List<Integer> row = values(table.clustering().size(), random);
    int kind = random.nextInt(40);
    if (kind == 0) {
      return new Fact(key, null, null, null, null, deletion, null);
    } else if (kind < 5 && !row.isEmpty()) {
      return new Fact(key, null, Span.random(table, random), null, null, deletion, null);
    } else if (kind < 12) {
      return new Fact(key, row, null, null, null, kind < 8 ? deletion : write, null);
    }
    List<Column> columns = table.columns().stream().filter(c -> !c.isPrimaryKey()).toList();
    Column column = columns.get(random.nextInt(columns.size()));
    Integer path = column.isMultiCell() && kind >= 15 ? random.nextInt(3) - 1 : null;
    byte[] value = new byte[random.nextInt(8) == 0 ? Cell.LARGE_BYTES + 1 : 1];
    value[value.length - 1] = (byte) (random.nextInt(3) * 100);
    return kind < 18
        ? new Fact(key, column.isStatic() ? null : row, null, column, path, deletion, new byte[0])
        : new Fact(key, column.isStatic() ? null : row, null, column, path, write, value);
  }

  /** The facts, which are all about one partition, as one update. */
  public static Partition update(Table table, int key, List<Fact> facts) {
    PartitionBuilder builder = new PartitionBuilder(Tables.key(key));
    facts.forEach(fact -> fact.addTo(table, builder));
    return builder.build();
  }

  public Partition update(Table table) {
    return update(table, key, List.of(this));
  }

  private void addTo(Table table, PartitionBuilder partition) {
    if (span != null) {
      partition.delete(span.slice(table), stamp);
    } else if (row == null && column == null) {
      partition.delete(stamp);
    } else {
      addTo(row == null ? partition.staticRow() : partition.row(Clustering.of(table, encode(row))));
    }
  }

  private void addTo(RowBuilder builder) {
    if (column == null && stamp.isDeletion()) {
      builder.delete(stamp);
    } else if (column == null) {
      builder.marker(stamp);
    } else if (path == null) {
      builder.put(column, value, stamp);
    } else {
      builder.putElement(column, bytes(path), value, stamp);
    }
  }

  /** Compares a row with another, or with a prefix, in clustering order. */
  static int compare(Table table, List<Integer> row, List<Integer> prefix) {
    for (int i = 0; i < prefix.size(); i++) {
      int order = row.get(i).compareTo(prefix.get(i));
      if (order != 0) {
        return table.clustering().get(i).descending() ? -order : order;
      }
    }
    return 0;
  }

  static List<Integer> values(int count, Random random) {
    return random.ints(count, -1, 3).boxed().toList();
  }

  static byte[][] encode(List<Integer> values) {
    byte[][] encoded = new byte[values.size()][];
    Arrays.setAll(encoded, i -> bytes(values.get(i)));
    return encoded;
  }
}
