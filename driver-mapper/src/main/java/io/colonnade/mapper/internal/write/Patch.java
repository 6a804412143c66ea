package io.colonnade.mapper.internal.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.model.Role;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Changes to one entity, as bytes. Each method checks its property and encodes its values at once.
 */
public final class Patch {
  /** What happens to one super column. */
  sealed interface Edit {
    record Put(byte[] @Nullable [] values) implements Edit {}

    record Alter(RowChange change) implements Edit {}

    record Remove() implements Edit {}
  }

  private final List<Cell> cells;
  private final @Nullable SuperColumnRows superColumns;
  private final RowChange own;
  private final Map<byte[], Edit> edits;

  Patch(List<Cell> cells, @Nullable SuperColumnRows superColumns, RowChange own) {
    this.cells = cells;
    this.superColumns = superColumns;
    this.own = own;
    this.edits = superColumns == null ? new TreeMap<>(Arrays::compare) : superColumns.newMap();
  }

  RowChange own() {
    return own;
  }

  Map<byte[], Edit> edits() {
    return edits;
  }

  public boolean isEmpty() {
    return own.isEmpty() && edits.isEmpty();
  }

  public void set(Property property, @Nullable Object value) {
    int cell = indexOf(property, Role.VALUE, "set");
    Object given = property.unwrap(value);
    if (given == null && !property.mayBeAbsent()) {
      throw new MappingException(
          "Cannot set %s to null: the property is %s."
              .formatted(property.label(), property.typeName()));
    }
    own.assign(cell, cells.get(cell).encodeGiven(given));
  }

  public void add(Property counter, long amount) {
    own.addToCounter(indexOf(counter, Role.COUNTER, "add to"), amount);
  }

  /** Puts an entry in a map, or removes it if the value is null. */
  public void put(Property map, Object name, @Nullable Object value) {
    if (superColumns != null && map.role() == Role.SUPER_COLUMNS) {
      edits.put(
          superColumns.encodeName(name),
          value == null ? new Edit.Remove() : new Edit.Put(superColumns.encodeValue(value)));
      return;
    }
    int index = indexOf(map, Role.VALUE, "change an entry of");
    Cell cell = cells.get(index);
    if (!RowChange.hasEntries(cell)) {
      throw new MappingException(
          "Cannot change one entry of %s, which is stored as one value. Set it whole, or make it @DynamicColumns."
              .formatted(map.label()));
    }
    own.put(index, requireNonNull(cell.keys().encodeGiven(name)), cell.values().encodeGiven(value));
  }

  private int indexOf(Property property, Role expected, String verb) {
    if (property.role() != expected) {
      throw new MappingException(
          "Cannot %s %s, which is %s."
              .formatted(
                  verb,
                  property.label(),
                  property.role() == Role.VALUE
                      ? "not " + expected.annotationName()
                      : property.role().annotationName()));
    }
    return cells.stream().map(Cell::property).toList().indexOf(property);
  }
}
