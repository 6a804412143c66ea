package io.colonnade.mapper.internal.write;

import static java.util.stream.Collectors.joining;

import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.NativeType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that write one kind of row: an entity's own, or one of its super columns. Cells
 * that a write leaves alone are bound as unset, so that a few prepared statements serve every
 * write.
 */
final class RowStatements {
  private final Engine engine;
  private final String table;
  private final String where;
  private final List<Cell> cells;
  private final String insertCql;
  private final Query[] insert;
  private final Query[] update;
  private final Query[] append;
  private final Query[] delete;
  private final Query insertIfAbsent;

  RowStatements(
      Engine engine, String table, List<Property> key, List<Cell> cells, boolean marksExistence) {
    this.engine = engine;
    this.table = table;
    this.where = Cql.where(key);
    this.cells = cells;
    List<Property> columns =
        Stream.concat(key.stream(), cells.stream().map(Cell::property)).toList();
    this.insertCql =
        "INSERT INTO %s (%s%s) VALUES (%s%s)"
            .formatted(
                table,
                Cql.names(columns),
                marksExistence ? ", " + Entity.EXISTS_COLUMN : "",
                Cql.markers(columns.size()),
                marksExistence ? ", true" : "");
    this.insert = byKind(kind -> insertCql + kind.usingToWrite());
    this.update = byKind(kind -> updateCql(kind, cells.stream().map(RowStatements::edit)));
    this.append =
        byKind(
            kind ->
                updateCql(
                    kind,
                    cells.stream()
                        .filter(RowStatements::isAppendable)
                        .map(cell -> operation(cell, "+"))));
    this.delete = byKind(kind -> "DELETE FROM " + table + kind.usingToDelete() + where);
    this.insertIfAbsent =
        engine.query(insertCql + " IF NOT EXISTS" + Stamp.Kind.TTL_ONLY.usingToWrite());
  }

  private Query[] byKind(Function<Stamp.Kind, String> cql) {
    return Arrays.stream(Stamp.Kind.values()).map(cql).map(engine::query).toArray(Query[]::new);
  }

  private String updateCql(Stamp.Kind kind, Stream<String> assignments) {
    return "UPDATE "
        + table
        + kind.usingToWrite()
        + " SET "
        + assignments.collect(joining(", "))
        + where;
  }

  private static String edit(Cell cell) {
    if (RowChange.hasEntries(cell)) {
      return operation(cell, "+") + ", " + operation(cell, "-");
    }
    return cell.type() == NativeType.COUNTER
        ? operation(cell, "+")
        : Cql.name(cell.property()) + " = ?";
  }

  private static String operation(Cell cell, String operator) {
    String name = Cql.name(cell.property());
    return name + " = " + name + " " + operator + " ?";
  }

  /** Whether the cell is a collection that assigning would first delete. */
  private static boolean isAppendable(Cell cell) {
    return cell.type() instanceof CollectionType collection && !collection.frozen();
  }

  List<Cell> cells() {
    return cells;
  }

  byte[] @Nullable [] encode(Object owner) {
    byte[] @Nullable [] values = new byte[cells.size()][];
    for (int i = 0; i < values.length; i++) {
      Cell cell = cells.get(i);
      values[i] = cell.encode(cell.property().get(owner));
    }
    return values;
  }

  /** Makes the row equal an object, with no copy of its values between. */
  Binder replace(KeyCodec keys, Object owner, Stamp stamp) {
    Binder out = insert[stamp.kind().ordinal()].binder();
    keys.add(owner, out);
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      cell.add(cell.property().get(owner), out);
    }
    stamp.addToWrite(out);
    return out;
  }

  /** Makes the row equal these values. */
  Binder replace(byte[] key, byte[] @Nullable [] values, Stamp stamp) {
    return insert(insert[stamp.kind().ordinal()], key, values, stamp, cell -> true);
  }

  /** Writes a row that is known to be empty, leaving out absent values. */
  Binder fill(byte[] key, byte[] @Nullable [] values, Stamp stamp) {
    return insert(
        insert[stamp.kind().ordinal()], key, values, stamp, cell -> isPresent(values, cell));
  }

  /** As {@link #fill}, on condition that the row does not exist. */
  Binder fillIfAbsent(byte[] key, byte[] @Nullable [] values, Stamp stamp) {
    return insert(insertIfAbsent, key, values, stamp, cell -> isPresent(values, cell));
  }

  /** As {@link #fill}, but collections are added to and not assigned, which writes no tombstone. */
  void fillWithoutTombstones(
      byte[] key, byte[] @Nullable [] values, Stamp stamp, List<Binder> statements) {
    statements.add(
        insert(
            insert[stamp.kind().ordinal()],
            key,
            values,
            stamp,
            cell -> isPresent(values, cell) && !isAppendable(cells.get(cell))));
    int[] collections =
        IntStream.range(0, values.length).filter(cell -> isAppendable(cells.get(cell))).toArray();
    if (Arrays.stream(collections).anyMatch(cell -> isPresent(values, cell))) {
      statements.add(
          update(
              append[stamp.kind().ordinal()],
              key,
              stamp,
              out ->
                  Arrays.stream(collections)
                      .forEach(cell -> addIf(isPresent(values, cell), values[cell], out))));
    }
  }

  private boolean isPresent(byte[] @Nullable [] values, int cell) {
    byte[] value = values[cell];
    // An empty collection is only its count.
    return value != null && !(value.length == Integer.BYTES && isAppendable(cells.get(cell)));
  }

  void update(byte[] key, RowChange change, Stamp stamp, List<Binder> statements) {
    if (change.hasEdits()) {
      statements.add(update(update[stamp.kind().ordinal()], key, stamp, change::addEdits));
    }
    for (int cell : change.replacedMaps()) {
      Query assign =
          engine.query(
              updateCql(stamp.kind(), Stream.of(Cql.name(cells.get(cell).property()) + " = ?")));
      statements.add(update(assign, key, stamp, out -> change.addNewEntries(cell, out)));
    }
  }

  Binder delete(byte[] key, Stamp stamp) {
    Binder out = delete[stamp.kind().ordinal()].binder();
    stamp.addToDelete(out);
    out.putBytes(key);
    return out;
  }

  private static Binder insert(
      Query query, byte[] key, byte[] @Nullable [] values, Stamp stamp, IntPredicate written) {
    Binder out = query.binder();
    out.putBytes(key);
    for (int cell = 0; cell < values.length; cell++) {
      addIf(written.test(cell), values[cell], out);
    }
    stamp.addToWrite(out);
    return out;
  }

  private static Binder update(Query query, byte[] key, Stamp stamp, Consumer<Binder> values) {
    Binder out = query.binder();
    stamp.addToWrite(out);
    values.accept(out);
    out.putBytes(key);
    return out;
  }

  private static void addIf(boolean written, byte @Nullable [] value, Binder out) {
    if (written) {
      out.addBytes(value);
    } else {
      out.addUnset();
    }
  }
}
