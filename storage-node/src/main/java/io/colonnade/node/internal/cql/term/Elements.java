package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.UserType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a collection or user type that is not frozen lies in cells. A set's element or a map's key is
 * the cell's path; a user type's path is the field's index, and a list's is a position that sorts.
 */
public final class Elements {
  private Elements() {}

  /** A column's value in a live row. A collection with no elements is null. */
  public static byte @Nullable [] wholeValue(Row row, Column column) {
    if (!column.isMultiCell()) {
      Cell cell = row.cell(column);
      return cell == null ? null : cell.value();
    }
    List<Cell> cells = row.elements(column);
    if (cells.isEmpty()) {
      return null;
    }
    if (column.type() instanceof UserType user) {
      Stream<@Nullable Cell> fields = byField(user, cells).stream();
      return user.join(fields.map(c -> c == null ? null : c.value()).toArray(byte[][]::new));
    }
    WireWriter out = new WireWriter().writeInt(cells.size());
    for (Cell cell : cells) {
      if (!(column.type() instanceof ListType)) {
        out.writeBytes(cell.path());
      }
      if (!(column.type() instanceof SetType)) {
        out.writeBytes(cell.array(), cell.offset(), cell.length());
      }
    }
    return out.toByteArray();
  }

  /**
   * Takes a whole value apart into the path and value of each cell.
   *
   * @param listPaths gives the ascending paths for a list of that many elements
   */
  public static void split(
      CqlType type,
      byte[] value,
      IntFunction<List<byte[]>> listPaths,
      BiConsumer<byte[], byte[]> cells) {
    if (type instanceof UserType user) {
      byte[] @Nullable [] fields = user.split(value);
      for (int i = 0; i < fields.length; i++) {
        if (fields[i] != null) {
          cells.accept(fieldPath(i), fields[i]);
        }
      }
      return;
    }
    CollectionType collection = (CollectionType) type;
    List<byte[]> parts = collection.split(value);
    List<byte[]> paths = type instanceof ListType ? listPaths.apply(parts.size()) : parts;
    int step = collection.partsPerEntry();
    for (int i = 0; i < parts.size(); i += step) {
      cells.accept(paths.get(i), type instanceof SetType ? Values.EMPTY : parts.get(i + step - 1));
    }
  }

  public static byte[] fieldPath(int index) {
    return new byte[] {(byte) (index >> 8), (byte) index};
  }

  /** The path of a list element. Paths sort by the first number, and then by the second. */
  public static byte[] listPath(long first, long second) {
    return Values.ofUuid(first ^ Long.MIN_VALUE, second ^ Long.MIN_VALUE);
  }

  /** A cell or null for each field of the type. */
  static List<@Nullable Cell> byField(UserType type, List<Cell> cells) {
    @Nullable Cell[] fields = new Cell[type.fieldTypes().size()];
    for (Cell cell : cells) {
      int index = Short.toUnsignedInt(BigEndian.getShort(cell.path(), 0));
      // A replica can know of a field that was added after this statement was planned.
      if (index < fields.length) {
        fields[index] = cell;
      }
    }
    return Arrays.asList(fields);
  }
}
