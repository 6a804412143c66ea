package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of rows and cells, on disk, between nodes and under digests. Equal rows give equal
 * bytes. A row's first byte is below 0x80.
 */
public final class RowCodec {
  private static final int HAS_SPELLING = 1;
  private static final int HAS_MARKER = 2;
  private static final int HAS_DELETION = 4;

  // A cell begins with its column id, shifted past these flags.
  private static final int SAME_STAMP = 1;
  private static final int ELEMENT = 2;
  private static final int STUB = 4;
  private static final int FLAG_BITS = 3;

  /** How large values are written. */
  public enum Large {
    IN_FULL,
    AS_STUBS
  }

  private RowCodec() {}

  /** Writes all of a row but its clustering key. */
  public static void write(Row row, Large large, BinaryWriter out) {
    out.writeByte(
        (row.clustering().hasSpelling() ? HAS_SPELLING : 0)
            | (row.marker().isNone() ? 0 : HAS_MARKER)
            | (row.deletion().isNone() ? 0 : HAS_DELETION));
    if (row.clustering().hasSpelling()) {
      out.writeBytes(row.clustering().spelling());
    }
    if (!row.marker().isNone()) {
      row.marker().writeTo(out);
    }
    if (!row.deletion().isNone()) {
      row.deletion().writeTo(out);
    }
    List<Cell> cells = row.cells();
    out.writeVarInt(cells.size());
    Stamp previous = row.marker();
    for (int i = 0; i < cells.size(); i++) {
      writeCell(cells.get(i), previous, large, out);
      previous = cells.get(i).stamp();
    }
  }

  /** Reads a row, whose cells then share the reader's array. */
  public static Row read(byte[] clusteringKey, BinaryReader in) {
    int flags = in.readByte();
    Clustering clustering =
        (flags & HAS_SPELLING) == 0
            ? Clustering.ofKey(clusteringKey)
            : new Clustering(clusteringKey, in.readBytes());
    Stamp marker = (flags & HAS_MARKER) == 0 ? Stamp.NONE : Stamp.readFrom(in);
    Stamp deletion = (flags & HAS_DELETION) == 0 ? Stamp.NONE : Stamp.readFrom(in);
    int count = in.readCount();
    List<Cell> cells = new ArrayList<>(count);
    Stamp previous = marker;
    for (int i = 0; i < count; i++) {
      Cell cell = readCell(previous, in);
      cells.add(cell);
      previous = cell.stamp();
    }
    return new Row(clustering, marker, deletion, cells);
  }

  /** Writes an element whose path key is stored elsewhere, with its value a stub if large. */
  public static void writeElement(Cell element, BinaryWriter out) {
    element.stamp().writeTo(out.writeVarInt(element.column()));
    writeValue(element, element.isLarge(), out.writeBytes(element.path()));
  }

  public static Cell readElement(byte[] pathKey, BinaryReader in) {
    int column = in.readVarInt();
    Stamp stamp = Stamp.readFrom(in);
    return readValue(column, new Cell.Path(in.readBytes(), pathKey), stamp, true, in);
  }

  private static void writeCell(Cell cell, Stamp previous, Large large, BinaryWriter out) {
    boolean sameStamp = cell.stamp().equals(previous);
    boolean stub = cell.isLarge() && (large == Large.AS_STUBS || cell.isStub());
    out.writeVarLong(
        (long) cell.column() << FLAG_BITS
            | (sameStamp ? SAME_STAMP : 0)
            | (cell.isElement() ? ELEMENT : 0)
            | (stub ? STUB : 0));
    if (!sameStamp) {
      cell.stamp().writeTo(out);
    }
    if (cell.isElement()) {
      out.writeBytes(cell.path()).writeBytes(cell.pathKey());
    }
    writeValue(cell, stub, out);
  }

  private static Cell readCell(Stamp previous, BinaryReader in) {
    long header = in.readVarLong();
    Stamp stamp = (header & SAME_STAMP) != 0 ? previous : Stamp.readFrom(in);
    Cell.Path path = (header & ELEMENT) == 0 ? null : new Cell.Path(in.readBytes(), in.readBytes());
    return readValue((int) (header >>> FLAG_BITS), path, stamp, (header & STUB) != 0, in);
  }

  private static void writeValue(Cell cell, boolean stub, BinaryWriter out) {
    out.writeVarInt(cell.length());
    if (cell.isLarge()) {
      out.writeInt(cell.checksum());
    }
    if (!stub) {
      out.writeRaw(cell.array(), cell.offset(), cell.length());
    }
  }

  private static Cell readValue(
      int column, Cell.@Nullable Path path, Stamp stamp, boolean stubIfLarge, BinaryReader in) {
    int length = in.readVarInt();
    boolean large = length > Cell.LARGE_BYTES;
    int checksum = large ? in.readInt() : 0;
    return large && stubIfLarge
        ? new Cell(column, path, stamp, Cell.NO_BYTES, 0, length, checksum)
        : new Cell(column, path, stamp, in.array(), in.skip(length), length, checksum);
  }
}
