package io.colonnade.cli.transfer;

import static java.util.stream.Collectors.joining;

import io.colonnade.cli.value.BadValueException;
import io.colonnade.driver.ColumnSchema;
import io.colonnade.driver.ColumnSchema.Kind;
import io.colonnade.driver.Session;
import io.colonnade.driver.TableSchema;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.protocol.Identifiers;
import io.colonnade.protocol.types.CqlType;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that an import writes to. Columns are known by their index in its schema. */
final class Target {
  /** In a row, marks a column that the file does not mention, and that is left as it is. */
  private static final byte[] ABSENT = new byte[0];

  private record Write(Query query, int[] columns) {}

  private final List<ColumnSchema> columns;
  private final String table;
  private final Engine engine;
  private final boolean counters;
  private final @Nullable Ttl ttl;
  private final Write wholeRow;
  private final Write staticsOnly;
  private final CqlType[] types;

  Target(Session session, TableSchema schema, @Nullable Ttl ttl) {
    this.columns = schema.columns();
    this.table = session.keyspace(schema.keyspace()).qualify(schema.name());
    this.engine = Engine.of(session);
    this.counters = columns.stream().anyMatch(column -> column.type().equals("counter"));
    this.ttl = ttl;
    this.wholeRow = write(i -> true);
    this.staticsOnly = write(i -> is(i, Kind.PARTITION_KEY) || is(i, Kind.STATIC));
    this.types = new CqlType[columns.size()];
    RowLayout markers = engine.block(wholeRow.query()::variables);
    for (int i = 0; i < types.length; i++) {
      types[wholeRow.columns()[i]] = markers.type(i);
    }
  }

  List<String> names() {
    return columns.stream().map(ColumnSchema::name).toList();
  }

  CqlType type(int column) {
    return types[column];
  }

  boolean is(int column, Kind kind) {
    return columns.get(column).kind() == kind;
  }

  boolean isKey(int column) {
    return is(column, Kind.PARTITION_KEY) || is(column, Kind.CLUSTERING);
  }

  /** A row in which every column is still absent. */
  byte[] @Nullable [] newRow() {
    return IntStream.range(0, types.length).mapToObj(i -> ABSENT).toArray(byte[][]::new);
  }

  /**
   * The write of one row.
   *
   * @throws BadValueException if it lacks part of its key
   */
  Binder bind(byte[] @Nullable [] row) {
    Write write = holdsOnlyStatics(row) ? staticsOnly : wholeRow;
    Binder values = write.query().binder();
    for (int column : write.columns()) {
      if (isKey(column) && !hasValue(row, column)) {
        throw new BadValueException(
            columns.get(column).name() + " is part of the key, and has no value");
      }
      if (row[column] == ABSENT || (counters && row[column] == null)) {
        values.addUnset();
      } else {
        values.addBytes(row[column]);
      }
    }
    return values;
  }

  /** That is how a query shows a partition that has no rows. */
  private boolean holdsOnlyStatics(byte[] @Nullable [] row) {
    boolean anyStatic = false;
    for (int i = 0; i < row.length; i++) {
      if (hasValue(row, i) && (is(i, Kind.CLUSTERING) || is(i, Kind.REGULAR))) {
        return false;
      }
      anyStatic |= hasValue(row, i) && is(i, Kind.STATIC);
    }
    return anyStatic;
  }

  private static boolean hasValue(byte[] @Nullable [] row, int column) {
    return row[column] != null && row[column] != ABSENT;
  }

  private Write write(IntPredicate included) {
    int[] keys = IntStream.range(0, columns.size()).filter(included).filter(this::isKey).toArray();
    int[] rest =
        IntStream.range(0, columns.size()).filter(included).filter(i -> !isKey(i)).toArray();
    int[] all = IntStream.concat(IntStream.of(rest), IntStream.of(keys)).toArray();
    String using = ttl == null ? "" : " USING TTL " + ttl.seconds();
    String cql =
        counters
            ? "UPDATE %s%s SET %s WHERE %s"
                .formatted(
                    table,
                    using,
                    each(rest, "%1$s = %1$s + ?", ", "),
                    each(keys, "%s = ?", " AND "))
            : "INSERT INTO %s (%s) VALUES (%s)%s"
                .formatted(table, each(all, "%s", ", "), each(all, "?", ", "), using);
    return new Write(engine.query(cql), all);
  }

  private String each(int[] indexes, String pattern, String separator) {
    return IntStream.of(indexes)
        .mapToObj(i -> pattern.formatted(Identifiers.quote(columns.get(i).name())))
        .collect(joining(separator));
  }
}
