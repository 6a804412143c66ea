package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a partition whose {@link Clustering#key} is in {@code [start, end)}.
 *
 * @param isRow whether it is known to be exactly the row whose key is {@code start}
 */
public record Slice(byte[] start, byte[] end, boolean isRow) {
  public static final Slice ALL = new Slice(Cell.NO_BYTES, Clustering.EMPTY.after(), false);

  /** One row, named by all of its clustering columns. */
  public static Slice row(Clustering clustering) {
    return new Slice(clustering.key(), clustering.after(), true);
  }

  /**
   * The rows between two prefixes of clustering values, in the table's clustering order: in a
   * descending column, the start is the greater value. An inclusive prefix of no values is open.
   */
  public static Slice of(
      Table table, byte[][] start, boolean startInclusive, byte[][] end, boolean endInclusive) {
    Clustering first = Clustering.of(table, start);
    Clustering last = Clustering.of(table, end);
    boolean whole = start.length == table.clustering().size();
    return new Slice(
        startInclusive ? first.key() : first.after(),
        endInclusive ? last.after() : last.key(),
        whole && startInclusive && endInclusive && first.equals(last));
  }

  /** The same rows, as slices that are sorted, disjoint and not empty. */
  public static List<Slice> union(List<Slice> slices) {
    if (slices.size() == 1 && !slices.get(0).isEmpty()) {
      return slices;
    }
    List<Slice> sorted = new ArrayList<>(slices);
    sorted.removeIf(Slice::isEmpty);
    sorted.sort((a, b) -> Arrays.compareUnsigned(a.start, b.start));
    List<Slice> union = new ArrayList<>();
    for (Slice slice : sorted) {
      Slice last = union.isEmpty() ? null : union.get(union.size() - 1);
      if (last == null || Arrays.compareUnsigned(last.end, slice.start) <= 0) {
        union.add(slice);
      } else if (Arrays.compareUnsigned(last.end, slice.end) < 0) {
        union.set(union.size() - 1, new Slice(last.start, slice.end, false));
      }
    }
    return union;
  }

  public boolean isEmpty() {
    return Arrays.compareUnsigned(start, end) >= 0;
  }

  public boolean contains(byte[] key) {
    return Arrays.compareUnsigned(start, key) <= 0 && Arrays.compareUnsigned(key, end) < 0;
  }

  /** The part at or after the position, which may be empty. */
  public Slice from(byte[] position) {
    return Arrays.compareUnsigned(position, start) <= 0 ? this : new Slice(position, end, false);
  }

  /** The part before the position, which may be empty. */
  public Slice until(byte[] position) {
    return Arrays.compareUnsigned(position, end) >= 0 ? this : new Slice(start, position, false);
  }

  void writeTo(BinaryWriter out) {
    out.writeBytes(start).writeNullableBytes(isRow ? null : end);
  }

  static Slice readFrom(BinaryReader in) {
    byte[] start = in.readBytes();
    byte[] end = in.readNullableBytes();
    return end == null ? row(Clustering.ofKey(start)) : new Slice(start, end, false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slice that
        && Arrays.equals(start, that.start)
        && Arrays.equals(end, that.end);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(start) + Arrays.hashCode(end);
  }

  @Override
  public String toString() {
    return "[" + HexFormat.of().formatHex(start) + ", " + HexFormat.of().formatHex(end) + ")";
  }
}
