package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.ArrayList;
import java.util.List;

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

  /** Writes a cell, whose stamp is left out if it equals {@code previous}. */
  public static void writeCell(Cell cell, Stamp previous, Large large, BinaryWriter out) {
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
    out.writeVarInt(cell.length());
    if (cell.isLarge()) {
      out.writeInt(cell.checksum());
    }
    if (!stub) {
      out.writeRaw(cell.array(), cell.offset(), cell.length());
    }
  }

  public static Cell readCell(Stamp previous, BinaryReader in) {
    long header = in.readVarLong();
    int column = (int) (header >>> FLAG_BITS);
    Stamp stamp = (header & SAME_STAMP) != 0 ? previous : Stamp.readFrom(in);
    Cell.Path path = (header & ELEMENT) == 0 ? null : new Cell.Path(in.readBytes(), in.readBytes());
    int length = in.readVarInt();
    int checksum = length > Cell.LARGE_BYTES ? in.readInt() : 0;
    return (header & STUB) != 0
        ? new Cell(column, path, stamp, Cell.NO_BYTES, 0, length, checksum)
        : new Cell(column, path, stamp, in.array(), in.skip(length), length, checksum);
  }
}
