package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row's name within its partition. It sorts in the table's clustering order. */
public final class Clustering implements Comparable<Clustering> {
  /** Of the static row, and of the one row in a table with no clustering columns. */
  public static final Clustering EMPTY = new Clustering(Cell.NO_BYTES, Cell.NO_BYTES);

  private final byte[] key;

  /** The values as they were written, if the key does not give them back exactly; else empty. */
  private final byte[] spelling;

  Clustering(byte[] key, byte[] spelling) {
    this.key = key;
    this.spelling = spelling;
  }

  /** From valid values for the table's clustering columns, or for the first few of them. */
  public static Clustering of(Table table, byte[]... values) {
    if (values.length == 0) {
      return EMPTY;
    }
    SortKeyWriter writer = new SortKeyWriter();
    for (int i = 0; i < values.length; i++) {
      Column column = table.clustering().get(i);
      writer.add(column.type(), values[i], column.descending());
    }
    return new Clustering(writer.toByteArray(), writer.isLossy() ? spell(values) : Cell.NO_BYTES);
  }

  /** From what {@link #key} gave. */
  public static Clustering ofKey(byte[] key) {
    return key.length == 0 ? EMPTY : new Clustering(key, Cell.NO_BYTES);
  }

  /** The bytes that sort. */
  public byte[] key() {
    return key;
  }

  /** Decodes the value of each of the table's clustering columns. */
  public byte[][] values(Table table) {
    List<Column> columns = table.clustering();
    byte[][] values = new byte[columns.size()][];
    if (spelling.length > 0) {
      BinaryReader in = new BinaryReader(spelling);
      Arrays.setAll(values, i -> in.readBytes());
    } else {
      SortKeyReader in = new SortKeyReader(key, 0);
      for (int i = 0; i < values.length; i++) {
        values[i] = in.next(columns.get(i).type(), columns.get(i).descending());
      }
    }
    return values;
  }

  /** The position that follows this row, and every row that it is a prefix of. */
  public byte[] after() {
    byte[] position = Arrays.copyOf(key, key.length + 1);
    position[key.length] = (byte) 0xFF;
    return position;
  }

  public boolean hasSpelling() {
    return spelling.length > 0;
  }

  byte[] spelling() {
    return spelling;
  }

  /** Of two spellings of one key, such as 1.0 and 1.00, every replica must keep the same. */
  Clustering merge(Clustering other) {
    return Arrays.compareUnsigned(spelling, other.spelling) >= 0 ? this : other;
  }

  private static byte[] spell(byte[][] values) {
    BinaryWriter out = new BinaryWriter();
    for (byte[] value : values) {
      out.writeBytes(value);
    }
    return out.toByteArray();
  }

  @Override
  public int compareTo(Clustering other) {
    return Arrays.compareUnsigned(key, other.key);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Clustering that && Arrays.equals(key, that.key);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(key);
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(key);
  }
}
