package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Column;
import java.util.BitSet;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns whose values a read needs. It only saves work: the result may hold cells of other
 * columns too, which must not be used, since they may be stubs or part of a collection.
 */
public final class ColumnFilter {
  public static final ColumnFilter ALL = new ColumnFilter(null);

  private final @Nullable BitSet ids;

  private ColumnFilter(@Nullable BitSet ids) {
    this.ids = ids;
  }

  public static ColumnFilter of(Collection<Column> columns) {
    BitSet ids = new BitSet();
    columns.forEach(column -> ids.set(column.id()));
    return new ColumnFilter(ids);
  }

  public boolean wants(int columnId) {
    return ids == null || ids.get(columnId);
  }

  void writeTo(BinaryWriter out) {
    out.writeNullableBytes(ids == null ? null : ids.toByteArray());
  }

  static ColumnFilter readFrom(BinaryReader in) {
    byte[] bits = in.readNullableBytes();
    return bits == null ? ALL : new ColumnFilter(BitSet.valueOf(bits));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnFilter that && Objects.equals(ids, that.ids);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(ids);
  }
}
