package io.colonnade.driver.columns;

import static java.util.stream.Collectors.joining;

import io.colonnade.driver.Batch;
import io.colonnade.driver.CodecException;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Options;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.driver.internal.lane.RowPage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table behind a family: {@code (key, column1, value)} or {@code (key, column1, column2,
 * value)}. A <em>path</em> is the bytes of a row key and then of some names: it stands for a row, a
 * super column or a column.
 */
final class FamilyTable {
  private final Keyspace keyspace;
  private final String table;
  private final Engine engine;
  private final List<Field<?>> fields;
  private final String everything;
  private final Query insert;
  private final Query selectColumn;
  private volatile @Nullable RowLayout checkedLayout;

  /** Takes the key, one or two names, and the value. */
  FamilyTable(Keyspace keyspace, String name, List<Field<?>> fields) {
    this.keyspace = keyspace;
    this.table = keyspace.qualify(name);
    this.engine = Engine.of(keyspace.session());
    this.fields = fields;
    this.insert =
        engine.query(
            "INSERT INTO %s (%s, value) VALUES (%s) USING TIMESTAMP ? AND TTL ?"
                .formatted(
                    table,
                    pathColumns(0, fullPath()),
                    String.join(", ", Collections.nCopies(fields.size(), "?"))));
    this.everything = pathColumns(1, fullPath()) + ", value, writetime(value)";
    this.selectColumn = select(everything, fullPath(), "");
  }

  Engine engine() {
    return engine;
  }

  /** The length of the path of one column. */
  int fullPath() {
    return fields.size() - 1;
  }

  Field<?> field(int index) {
    return fields.get(index);
  }

  void createIfAbsent() {
    String definitions =
        IntStream.range(0, fields.size())
            .mapToObj(i -> (i == fullPath() ? "value" : column(i)) + " " + field(i).type())
            .collect(joining(", "));
    keyspace
        .session()
        .execute(
            "CREATE TABLE IF NOT EXISTS %s (%s, PRIMARY KEY ((key), %s))"
                .formatted(table, definitions, pathColumns(1, fullPath())));
    try {
      engine.block(() -> insert.variables().thenAccept(this::checkTypes));
    } catch (InvalidQueryException e) {
      throw new ColonnadeException(
          "Table %s is not a family of this kind, which has the key (%s) and the column value. Choose another name. %s"
              .formatted(table, pathColumns(0, fullPath()), e.getMessage()),
          e);
    }
  }

  /** The names, the value and its write time: what {@link ColumnReader} expects. */
  String everything() {
    return everything;
  }

  Query select(String selection, int pathLength, String rest) {
    return engine.query("SELECT " + selection + " FROM " + table + where(pathLength) + rest);
  }

  <T> CompletableFuture<T> readColumn(byte[][] path, Options options, Function<RowPage, T> reader) {
    return send(bind(selectColumn, path), options, reader);
  }

  <T> CompletableFuture<T> send(Binder values, Options options, Function<RowPage, T> reader) {
    return onceChecked(() -> engine.send(values, options, reader));
  }

  /** Applies changes to one row, none of which may be overridden by a later one. */
  CompletableFuture<Void> write(List<Change> changes, Options options) {
    if (changes.isEmpty()) {
      return CompletableFuture.allOf();
    }
    WriteTimestamp given = options.timestamp();
    long timestamp = given != null ? given.micros() : engine.nextTimestamp();
    List<Binder> members = new ArrayList<>(changes.size());
    for (Change change : changes) {
      members.add(bind(change, timestamp, options.ttl()));
    }
    return onceChecked(
        () ->
            members.size() == 1
                ? engine.<Void>send(members.get(0), options, page -> null)
                : engine.<Void>sendBatch(Batch.Kind.UNLOGGED, members, options, page -> null));
  }

  private Binder bind(Change change, long timestamp, @Nullable Ttl ttl) {
    if (change.value() == null) {
      String cql = "DELETE FROM " + table + " USING TIMESTAMP ?" + where(change.path().length);
      Binder delete = engine.query(cql).binder();
      // At an equal timestamp a deletion wins, so one that later puts refill goes just before them.
      delete.addLong(change.refilled() ? timestamp - 1 : timestamp);
      return addPath(delete, change.path());
    }
    Binder put = bind(insert, change.path());
    put.addBytes(change.value());
    put.addLong(timestamp);
    if (ttl == null) {
      put.addUnset();
    } else {
      put.addInt(ttl.seconds());
    }
    return put;
  }

  static Binder bind(Query query, byte[][] path) {
    return addPath(query.binder(), path);
  }

  private static Binder addPath(Binder binder, byte[][] path) {
    for (byte[] part : path) {
      binder.addBytes(part);
    }
    return binder;
  }

  /** Values travel as bytes, so a table of other types would take them for something else. */
  private <T> CompletableFuture<T> onceChecked(Supplier<CompletableFuture<T>> request) {
    CompletableFuture<RowLayout> variables = insert.variables();
    if (variables.isDone()
        && !variables.isCompletedExceptionally()
        && variables.join() == checkedLayout) {
      return request.get();
    }
    return variables.thenAccept(this::checkTypes).thenCompose(checked -> request.get());
  }

  private void checkTypes(RowLayout found) {
    for (int i = 0; i < fields.size(); i++) {
      Field<?> field = field(i);
      if (!field.fits(found.type(i))) {
        throw new CodecException(
            "The %s has type %s in the table, but %s is stored as %s. Open the family with the classes that it was created with."
                .formatted(
                    field.role(), found.type(i), field.javaType().getSimpleName(), field.type()));
      }
    }
    checkedLayout = found;
  }

  private static String where(int pathLength) {
    return switch (pathLength) {
      case 1 -> " WHERE key = ?";
      case 2 -> " WHERE key = ? AND column1 = ?";
      default -> " WHERE key = ? AND column1 = ? AND column2 = ?";
    };
  }

  static String pathColumns(int from, int to) {
    return IntStream.range(from, to).mapToObj(FamilyTable::column).collect(joining(", "));
  }

  /** The table's column for one position of a path. */
  static String column(int position) {
    return position == 0 ? "key" : "column" + position;
  }
}
