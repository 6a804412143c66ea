package io.colonnade.benchmarks.healing;

import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A table of one-row partitions, whose every value follows from its key and its version. */
record Sheet(String name, int rows) {
  static final String KEYSPACE = "healing";
  private static final int VALUE_BYTES = 200;
  static final int ROW_BYTES = Integer.BYTES + VALUE_BYTES;

  void create(Session session) {
    session.execute("CREATE TABLE " + qualifiedName() + " (k int PRIMARY KEY, v text)");
  }

  void write(Session session, IntPredicate keys, int version) {
    String insert = "INSERT INTO " + qualifiedName() + " (k, v) VALUES (?, ?)";
    session
        .executeAll(
            IntStream.range(0, rows)
                .filter(keys)
                .mapToObj(key -> Statement.of(insert, key, value(key, version))))
        .orThrow();
  }

  /** Throws unless the table holds every row, at the version that its key gives. */
  void check(Session session, IntUnaryOperator versionOfKey) {
    BitSet right = new BitSet();
    for (Row row : session.execute("SELECT k, v FROM " + qualifiedName())) {
      int key = row.getInt(0);
      right.set(key, value(key, versionOfKey.applyAsInt(key)).equals(row.getString(1)));
    }
    if (right.cardinality() != rows) {
      throw new IllegalStateException(
          "Only %d of the %d rows of %s are right.".formatted(right.cardinality(), rows, name));
    }
  }

  private String qualifiedName() {
    return KEYSPACE + "." + name;
  }

  private static String value(int key, int version) {
    byte[] bytes = new byte[VALUE_BYTES / 2];
    new SplittableRandom((long) version << Integer.SIZE | key).nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
