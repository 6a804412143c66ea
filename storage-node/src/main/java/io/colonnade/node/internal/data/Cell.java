package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.Checksums;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A column's value, an element of a collection or user type that is not frozen, or the tombstone of
 * either. In such a column, the one cell that is not an element is the deletion of the whole.
 *
 * <p>A large value is stored apart from its row. Until it is loaded, its cell is a <em>stub</em>,
 * which knows only the value's length and checksum.
 */
public final class Cell {
  /** A value of more bytes than this is large. */
  public static final int LARGE_BYTES = 8 << 10;

  static final byte[] NO_BYTES = {};

  private final int column;
  private final @Nullable Path path;
  private final Stamp stamp;
  private final byte[] array;
  private final int offset;
  private final int length;

  /** Of a large value, else 0. */
  private final int checksum;

  /** An element's name: as it was written, and as bytes that sort. */
  record Path(byte[] value, byte[] key) {}

  Cell(
      int column,
      @Nullable Path path,
      Stamp stamp,
      byte[] array,
      int offset,
      int length,
      int checksum) {
    this.column = column;
    this.path = path;
    this.stamp = stamp;
    this.array = array;
    this.offset = offset;
    this.length = length;
    this.checksum = checksum;
  }

  static Cell of(int column, @Nullable Path path, Stamp stamp, byte[] value) {
    int checksum = value.length > LARGE_BYTES ? Checksums.crc32c(value) : 0;
    return new Cell(column, path, stamp, value, 0, value.length, checksum);
  }

  /** The column's id. */
  public int column() {
    return column;
  }

  public Stamp stamp() {
    return stamp;
  }

  public boolean isElement() {
    return path != null;
  }

  /** A set's element, a map's key, a list's position or a field's index, as it was written. */
  public byte[] path() {
    return path == null ? NO_BYTES : path.value;
  }

  /** The path as bytes that sort. It is empty only if this is not an element. */
  public byte[] pathKey() {
    return path == null ? NO_BYTES : path.key;
  }

  /** The value, which may be a copy. {@link #array} never copies. */
  public byte[] value() {
    return array().length == length ? array : Arrays.copyOfRange(array, offset, offset + length);
  }

  /** The array that holds the value, from {@link #offset} for {@link #length} bytes. */
  public byte[] array() {
    if (isStub()) {
      throw new IllegalStateException("The read did not ask for column " + column);
    }
    return array;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  public boolean isLarge() {
    return length > LARGE_BYTES;
  }

  public boolean isStub() {
    return array.length < length;
  }

  int checksum() {
    return checksum;
  }

  /** This stub with its value, which must be the one that it stands for. */
  public Cell loaded(byte[] value) {
    return new Cell(column, path, stamp, value, 0, length, checksum);
  }

  /** The same value under another stamp. */
  public Cell with(Stamp newStamp) {
    return new Cell(column, path, newStamp, array, offset, length, checksum);
  }

  /** About how much memory it holds. */
  public int weight() {
    return 48 + (isStub() ? 0 : length) + 2 * path().length;
  }

  /** The order within a row: by column, then by path. */
  static int comparePlace(Cell a, Cell b) {
    return a.column != b.column
        ? Integer.compare(a.column, b.column)
        : Arrays.compareUnsigned(a.pathKey(), b.pathKey());
  }

  /** The winner of two cells in one place. If their stamps tie, neither may be a stub. */
  public static Cell merge(Cell a, Cell b) {
    int order = a.stamp.compareTo(b.stamp);
    if (order == 0) {
      order =
          Arrays.compareUnsigned(
              a.array(), a.offset, a.offset + a.length, b.array(), b.offset, b.offset + b.length);
    }
    if (order == 0) {
      order = Arrays.compareUnsigned(a.path(), b.path());
    }
    return order >= 0 ? a : b;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cell that
        && comparePlace(this, that) == 0
        && stamp.equals(that.stamp)
        && length == that.length
        && checksum == that.checksum
        && Arrays.equals(path(), that.path())
        && (isStub()
            || that.isStub()
            || Arrays.equals(
                array, offset, offset + length, that.array, that.offset, that.offset + length));
  }

  @Override
  public int hashCode() {
    return 31 * (31 * column + stamp.hashCode()) + Arrays.hashCode(pathKey());
  }

  @Override
  public String toString() {
    HexFormat hex = HexFormat.of();
    String shown = isLarge() ? length + " bytes" : hex.formatHex(value());
    return column
        + (path == null ? "" : "/" + hex.formatHex(path.value))
        + "="
        + shown
        + " "
        + stamp;
  }
}
