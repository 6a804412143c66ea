package io.colonnade.mapper.internal.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.SetType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Changes to some cells of one row, as bytes. A later change to a cell replaces an earlier one. */
final class RowChange {
  private final List<Cell> cells;
  private final Map<Integer, byte @Nullable []> assigned = new HashMap<>();

  /** For maps that are not frozen: the entries to put, with a null value for those to remove. */
  private final Map<Integer, SortedMap<byte[], byte @Nullable []>> entries = new HashMap<>();

  /** The maps whose entries replace all that is stored. */
  private final Set<Integer> replaced = new HashSet<>();

  RowChange(List<Cell> cells) {
    this.cells = cells;
  }

  /** What turns one row's values into the other's. */
  static RowChange between(
      List<Cell> cells, byte[] @Nullable [] before, byte[] @Nullable [] after) {
    RowChange change = new RowChange(cells);
    for (int i = 0; i < cells.size(); i++) {
      if (Arrays.equals(before[i], after[i])) {
        continue;
      }
      if (hasEntries(cells.get(i))) {
        change.addDifference(i, before[i], after[i]);
      } else {
        change.assign(i, after[i]);
      }
    }
    return change;
  }

  /** Whether a cell is a map whose entries can be changed one by one. */
  static boolean hasEntries(Cell cell) {
    return cell.type() instanceof MapType map && !map.frozen();
  }

  private void addDifference(int cell, byte @Nullable [] before, byte @Nullable [] after) {
    SortedMap<byte[], byte @Nullable []> removed = split(cell, before);
    split(cell, after)
        .forEach(
            (key, value) -> {
              if (!Arrays.equals(removed.remove(key), value)) {
                put(cell, key, value);
              }
            });
    removed.keySet().forEach(key -> put(cell, key, null));
  }

  void assign(int cell, byte @Nullable [] value) {
    if (hasEntries(cells.get(cell))) {
      entries.put(cell, split(cell, value));
      replaced.add(cell);
    } else {
      assigned.put(cell, value);
    }
  }

  /** Puts an entry in a map, or removes it if the value is null. */
  void put(int cell, byte[] key, byte @Nullable [] value) {
    entries.computeIfAbsent(cell, unused -> split(cell, null)).put(key, value);
  }

  void addToCounter(int cell, long amount) {
    byte[] earlier = assigned.get(cell);
    long sum = earlier == null ? amount : Math.addExact(amount, ByteBuffer.wrap(earlier).getLong());
    assigned.put(cell, ByteBuffer.allocate(Long.BYTES).putLong(sum).array());
  }

  private SortedMap<byte[], byte @Nullable []> split(int cell, byte @Nullable [] value) {
    MapType type = (MapType) cells.get(cell).type();
    SortedMap<byte[], byte @Nullable []> map = new TreeMap<>(type.key()::compare);
    List<byte[]> parts = value == null ? List.of() : type.split(value);
    for (int i = 0; i < parts.size(); i += 2) {
      map.put(parts.get(i), parts.get(i + 1));
    }
    return map;
  }

  boolean isEmpty() {
    return assigned.isEmpty() && entries.isEmpty();
  }

  /** Whether there is a change besides the replacement of whole maps. */
  boolean hasEdits() {
    return !assigned.isEmpty() || entries.size() > replaced.size();
  }

  Set<Integer> replacedMaps() {
    return replaced;
  }

  /** Binds one marker for each cell, and two for a map: its new entries and its removed keys. */
  void addEdits(Binder out) {
    for (int i = 0; i < cells.size(); i++) {
      if (assigned.containsKey(i)) {
        out.addBytes(assigned.get(i));
      } else if (entries.containsKey(i) && !replaced.contains(i)) {
        addNewEntries(i, out);
        addRemovedKeys(i, out);
      } else {
        out.addUnset();
        if (hasEntries(cells.get(i))) {
          out.addUnset();
        }
      }
    }
  }

  /** Binds the map of a cell's new entries. */
  void addNewEntries(int cell, Binder out) {
    List<byte[]> parts = new ArrayList<>();
    requireNonNull(entries.get(cell))
        .forEach(
            (key, value) -> {
              if (value != null) {
                parts.add(key);
                parts.add(value);
              }
            });
    out.addBytes(((MapType) cells.get(cell).type()).join(parts));
  }

  private void addRemovedKeys(int cell, Binder out) {
    List<byte[]> keys =
        requireNonNull(entries.get(cell)).entrySet().stream()
            .filter(entry -> entry.getValue() == null)
            .map(Map.Entry::getKey)
            .toList();
    out.addBytes(new SetType(cells.get(cell).type().children().get(0), false).join(keys));
  }
}
