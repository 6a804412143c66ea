package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The elements of one set or map between two keys, both included. */
public final class ElementSpan {
  final int column;

  /** As {@link Cell#pathKey}, so that with no lower end it is empty. */
  final byte[] first;

  private final byte @Nullable [] last;

  private ElementSpan(int column, byte[] first, byte @Nullable [] last) {
    this.column = column;
    this.first = first;
    this.last = last;
  }

  /** An end that is null is open. */
  public static ElementSpan of(Column column, byte @Nullable [] first, byte @Nullable [] last) {
    return new ElementSpan(
        column.id(),
        first == null ? Cell.NO_BYTES : RowBuilder.pathKey(column, first),
        last == null ? null : RowBuilder.pathKey(column, last));
  }

  boolean endsBefore(byte[] pathKey) {
    return last != null && Arrays.compareUnsigned(last, pathKey) < 0;
  }

  void writeTo(BinaryWriter out) {
    out.writeVarInt(column).writeBytes(first).writeNullableBytes(last);
  }

  static ElementSpan readFrom(BinaryReader in) {
    return new ElementSpan(in.readVarInt(), in.readBytes(), in.readNullableBytes());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ElementSpan that
        && column == that.column
        && Arrays.equals(first, that.first)
        && Arrays.equals(last, that.last);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * column + Arrays.hashCode(first)) + Arrays.hashCode(last);
  }
}
