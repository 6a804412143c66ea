package io.colonnade.mapper.internal.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Joined;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.protocol.types.CqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that write one class's entities. Each list that it returns is for one partition.
 */
public final class EntityStatements {
  private final Entity entity;
  private final KeyCodec keys;
  private final RowStatements own;
  private final @Nullable SuperColumnRows superColumns;

  /** Binds an entity to the types that its columns really have. */
  public EntityStatements(Engine engine, Entity entity, Map<String, CqlType> types) {
    this.entity = entity;
    this.keys = new KeyCodec(entity.name(), entity.fullKey(), types);
    this.own =
        new RowStatements(
            engine,
            entity.tableCql(),
            entity.fullKey(),
            cells(entity.values(), types),
            entity.hasExistsColumn());
    Joined joined = entity.joined();
    if (joined == null) {
      this.superColumns = null;
    } else {
      List<Property> key = Stream.concat(entity.keys().stream(), joined.names().stream()).toList();
      this.superColumns =
          new SuperColumnRows(
              joined,
              new KeyCodec(joined.map().label(), joined.names(), types),
              new RowStatements(
                  engine, entity.tableCql(), key, cells(joined.stored(), types), false));
    }
  }

  private static List<Cell> cells(List<Property> properties, Map<String, CqlType> types) {
    return properties.stream()
        .map(property -> new Cell(property, requireNonNull(types.get(property.column())), false))
        .toList();
  }

  public KeyCodec keys() {
    return keys;
  }

  /** The entity's own values. */
  public List<Cell> cells() {
    return own.cells();
  }

  public Snapshot snapshot(Object object) {
    return new Snapshot(
        keys.of(object),
        own.encode(object),
        superColumns == null ? Map.of() : superColumns.encode(object));
  }

  public Patch newPatch() {
    return new Patch(own.cells(), superColumns, new RowChange(own.cells()));
  }

  /** What turns one state of an entity into another. */
  public Patch difference(Snapshot before, Snapshot after) {
    if (keys.compare(before.key(), after.key()) != 0) {
      throw new MappingException(
          "The key of a %s cannot change. Save the new entity and delete the old."
              .formatted(entity.name()));
    }
    Patch patch =
        new Patch(
            own.cells(),
            superColumns,
            RowChange.between(own.cells(), before.values(), after.values()));
    if (superColumns != null) {
      List<Cell> cells = superColumns.rows().cells();
      after
          .superColumns()
          .forEach(
              (name, values) -> {
                byte[][] old = before.superColumns().get(name);
                if (old == null) {
                  patch.edits().put(name, new Patch.Edit.Put(values));
                } else if (!Arrays.deepEquals(old, values)) {
                  patch
                      .edits()
                      .put(name, new Patch.Edit.Alter(RowChange.between(cells, old, values)));
                }
              });
      before.superColumns().keySet().stream()
          .filter(name -> !after.superColumns().containsKey(name))
          .forEach(name -> patch.edits().put(name, new Patch.Edit.Remove()));
    }
    return patch;
  }

  /** The one statement that saves an entity which is not joined. */
  public Binder saveRow(Object object, Stamp stamp) {
    return own.replace(keys, object, stamp);
  }

  /** The one statement that creates an entity which is not joined, if its key is free. */
  public Binder insertRowIfAbsent(Snapshot state, Stamp stamp) {
    return own.fillIfAbsent(state.key(), state.values(), stamp);
  }

  /** Makes the stored entity equal this state. */
  public List<Binder> save(Snapshot state, Stamp stamp) {
    if (superColumns == null) {
      return List.of(own.replace(state.key(), state.values(), stamp));
    }
    RowStatements rows = superColumns.rows();
    List<Binder> statements = new ArrayList<>(state.superColumns().size() + 2);
    statements.add(own.delete(state.key(), stamp.justBefore()));
    statements.add(own.fill(state.key(), state.values(), stamp));
    state
        .superColumns()
        .forEach(
            (name, values) ->
                statements.add(rows.fill(SuperColumnRows.keyOf(state.key(), name), values, stamp)));
    return statements;
  }

  /** Writes a new entity with no tombstones. */
  public List<Binder> insert(Snapshot state, Stamp stamp) {
    List<Binder> statements = new ArrayList<>();
    own.fillWithoutTombstones(state.key(), state.values(), stamp, statements);
    if (superColumns != null) {
      RowStatements rows = superColumns.rows();
      state
          .superColumns()
          .forEach(
              (name, values) ->
                  rows.fillWithoutTombstones(
                      SuperColumnRows.keyOf(state.key(), name), values, stamp, statements));
    }
    return statements;
  }

  /**
   * Reaches a state by writing all of it, so that all of it gets the stamp's TTL. Unlike {@link
   * #save} it keeps the columns that this class does not know.
   */
  public List<Binder> rewrite(Snapshot state, Patch difference, Stamp stamp) {
    Patch all = newPatch();
    all.edits().putAll(difference.edits());
    state
        .superColumns()
        .forEach((name, values) -> all.edits().put(name, new Patch.Edit.Put(values)));
    List<Binder> statements = patch(state.key(), all, stamp);
    statements.add(own.replace(state.key(), state.values(), stamp));
    return statements;
  }

  public List<Binder> patch(byte[] key, Patch patch, Stamp stamp) {
    List<Binder> statements = new ArrayList<>();
    own.update(key, patch.own(), stamp, statements);
    patch
        .edits()
        .forEach(
            (name, edit) -> {
              RowStatements rows = requireNonNull(superColumns).rows();
              byte[] rowKey = SuperColumnRows.keyOf(key, name);
              if (edit instanceof Patch.Edit.Put put) {
                statements.add(rows.replace(rowKey, put.values(), stamp));
              } else if (edit instanceof Patch.Edit.Alter alter) {
                rows.update(rowKey, alter.change(), stamp, statements);
              } else {
                statements.add(rows.delete(rowKey, stamp));
              }
            });
    return statements;
  }

  /** Marks an entity as existing, and leaves its values alone. */
  public Binder markExistence(byte[] key, Stamp stamp) {
    return own.fill(key, new byte[own.cells().size()][], stamp);
  }

  public Binder delete(byte[] key, Stamp stamp) {
    return own.delete(key, stamp);
  }
}
