package io.colonnade.node.internal.data;

import io.colonnade.node.internal.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row, or a change to one.
 *
 * @param marker what INSERT writes so that a row exists with no cells, or {@link Stamp#NONE}
 * @param deletion of the whole row, or {@link Stamp#NONE}
 * @param cells sorted by column id and then by path
 */
public record Row(Clustering clustering, Stamp marker, Stamp deletion, List<Cell> cells) {
  /** The static row of a partition that has none. */
  public static final Row EMPTY = empty(Clustering.EMPTY);

  public static Row empty(Clustering clustering) {
    return new Row(clustering, Stamp.NONE, Stamp.NONE, List.of());
  }

  public boolean isEmpty() {
    return marker.isNone() && deletion.isNone() && cells.isEmpty();
  }

  /** The cell of a column that is not multi-cell, or null. */
  public @Nullable Cell cell(Column column) {
    return cell(column.id());
  }

  /** The column's cell that is not an element, or null. */
  public @Nullable Cell cell(int columnId) {
    int index = firstAtOrAfter(columnId);
    Cell cell = index < cells.size() ? cells.get(index) : null;
    return cell != null && cell.column() == columnId && !cell.isElement() ? cell : null;
  }

  /** The cells of a multi-cell column in order. In a live row, they are its live elements. */
  public List<Cell> elements(Column column) {
    return cells.subList(firstAtOrAfter(column.id()), firstAtOrAfter(column.id() + 1));
  }

  /** Merges two versions of one row. */
  public Row merge(Row other) {
    return new Row(
            clustering.merge(other.clustering),
            marker.max(other.marker),
            deletion.max(other.deletion),
            SortedLists.merge(cells, other.cells, Cell::comparePlace, Cell::merge))
        .under(Stamp.NONE);
  }

  /** Without what is hidden by the covering deletion, or by the deletions in the row itself. */
  public Row under(Stamp covering) {
    Stamp active = covering.max(deletion);
    if (active.isNone() && !hasElements()) {
      return this;
    }
    List<Cell> kept = new ArrayList<>(cells.size());
    Cell whole = null;
    for (Cell cell : cells) {
      if (!cell.isElement()) {
        whole = cell;
      }
      boolean replaced =
          cell.isElement()
              && whole != null
              && whole.column() == cell.column()
              && whole.stamp().hides(cell.stamp());
      if (!replaced && !active.hides(cell.stamp())) {
        kept.add(cell);
      }
    }
    return new Row(clustering, marker.under(active), deletion.under(covering), kept);
  }

  /** Whether it shows in a query. Hidden data must have been removed, as {@link #under} does. */
  public boolean isLive(long nowSeconds) {
    boolean live = marker.isLive(nowSeconds);
    for (int i = 0; !live && i < cells.size(); i++) {
      live = cells.get(i).stamp().isLive(nowSeconds);
    }
    return live;
  }

  /** Without tombstones and what has expired. It is empty if the row is not live. */
  public Row live(long nowSeconds) {
    boolean allLive = deletion.isNone() && (marker.isNone() || marker.isLive(nowSeconds));
    for (int i = 0; allLive && i < cells.size(); i++) {
      allLive = cells.get(i).stamp().isLive(nowSeconds);
    }
    return allLive
        ? this
        : new Row(
            clustering,
            marker.isLive(nowSeconds) ? marker : Stamp.NONE,
            Stamp.NONE,
            SortedLists.rewrite(cells, cell -> cell.stamp().isLive(nowSeconds) ? cell : null));
  }

  /** With each cell replaced by the function's result, or dropped if that is null. */
  public Row rewrite(Function<Cell, @Nullable Cell> function) {
    return new Row(clustering, marker, deletion, SortedLists.rewrite(cells, function));
  }

  /** Whether a deletion in this row hides an element of it. */
  public boolean hides(Cell element) {
    Cell whole = cell(element.column());
    return deletion.hides(element.stamp())
        || (whole != null && whole.stamp().hides(element.stamp()));
  }

  public boolean hasStubs() {
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i).isStub()) {
        return true;
      }
    }
    return false;
  }

  public boolean hasElements() {
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i).isElement()) {
        return true;
      }
    }
    return false;
  }

  /** The newest timestamp of anything in it, tombstones included. */
  public long maxTimestamp() {
    long max = Math.max(marker.timestamp(), deletion.timestamp());
    for (Cell cell : cells) {
      max = Math.max(max, cell.stamp().timestamp());
    }
    return max;
  }

  /** About how much memory it holds. */
  public long weight() {
    long weight = 96L + clustering.key().length;
    for (int i = 0; i < cells.size(); i++) {
      weight += cells.get(i).weight();
    }
    return weight;
  }

  private int firstAtOrAfter(int columnId) {
    int low = 0;
    int high = cells.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (cells.get(middle).column() < columnId) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
