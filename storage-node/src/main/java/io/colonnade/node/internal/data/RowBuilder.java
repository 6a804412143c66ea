package io.colonnade.node.internal.data;

import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import java.util.ArrayList;
import java.util.List;

/** Gathers changes to one row, in any order. Those that collide are merged. */
public final class RowBuilder {
  private final List<Cell> cells = new ArrayList<>();
  private Clustering clustering;
  private Stamp marker = Stamp.NONE;
  private Stamp deletion = Stamp.NONE;

  RowBuilder(Clustering clustering) {
    this.clustering = clustering;
  }

  /** Makes the row exist even with no cells, as INSERT does. */
  public RowBuilder marker(Stamp write) {
    marker = marker.max(write);
    return this;
  }

  /** Deletes the row. */
  public RowBuilder delete(Stamp rowDeletion) {
    deletion = deletion.max(rowDeletion);
    return this;
  }

  /** Writes a column that is not multi-cell. */
  public RowBuilder put(Column column, byte[] value, Stamp write) {
    cells.add(Cell.of(column.id(), null, write, value));
    return this;
  }

  /** Deletes a column of any kind, with all of its elements. */
  public RowBuilder delete(Column column, Stamp cellDeletion) {
    return put(column, Cell.NO_BYTES, cellDeletion);
  }

  /**
   * Writes one element of a multi-cell column.
   *
   * @param path a set's element or a map's key, which sorts by its type; for a list or a user type,
   *     any bytes, which sort unsigned
   */
  public RowBuilder putElement(Column column, byte[] path, byte[] value, Stamp write) {
    cells.add(Cell.of(column.id(), new Cell.Path(path, pathKey(column, path)), write, value));
    return this;
  }

  static byte[] pathKey(Column column, byte[] path) {
    return new SortKeyWriter().add(pathType(column.type()), path, false).toByteArray();
  }

  public RowBuilder deleteElement(Column column, byte[] path, Stamp cellDeletion) {
    return putElement(column, path, Cell.NO_BYTES, cellDeletion);
  }

  /** Adds all of another version of the row. */
  public RowBuilder add(Row row) {
    clustering = clustering.merge(row.clustering());
    cells.addAll(row.cells());
    return marker(row.marker()).delete(row.deletion());
  }

  Clustering clustering() {
    return clustering;
  }

  RowBuilder absorb(RowBuilder other) {
    return add(new Row(other.clustering, other.marker, other.deletion, other.cells));
  }

  Row build() {
    SortedLists.sortAndCombine(cells, Cell::comparePlace, Cell::merge);
    return new Row(clustering, marker, deletion, cells).under(Stamp.NONE);
  }

  private static CqlType pathType(CqlType type) {
    if (type instanceof SetType set) {
      return set.element();
    }
    return type instanceof MapType map ? map.key() : NativeType.BLOB;
  }
}
