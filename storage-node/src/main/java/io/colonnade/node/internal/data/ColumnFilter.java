package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Column;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns whose values a read needs. It only saves work: the result may hold cells of other
 * columns too, which must not be used, since they may be stubs or part of a collection.
 */
public final class ColumnFilter {
  public static final ColumnFilter ALL = new ColumnFilter(null, List.of());

  private final @Nullable BitSet ids;

  /** In order of their first keys. Of a column that has any, nothing else is wanted. */
  private final List<ElementSpan> spans;

  private ColumnFilter(@Nullable BitSet ids, List<ElementSpan> spans) {
    this.spans = spans;
    this.ids = ids;
  }

  public static ColumnFilter of(Collection<Column> columns) {
    BitSet ids = new BitSet();
    columns.forEach(column -> ids.set(column.id()));
    return new ColumnFilter(ids, List.of());
  }

  /** The same columns, but of those that the spans are in, only the elements that they cover. */
  public ColumnFilter narrowedTo(List<ElementSpan> wanted) {
    return new ColumnFilter(
        ids, wanted.stream().sorted((a, b) -> Arrays.compareUnsigned(a.first, b.first)).toList());
  }

  public boolean wants(int columnId) {
    return ids == null || ids.get(columnId);
  }

  /**
   * The least wanted {@link Cell#pathKey} in a column from this one on, or null if there is none.
   */
  public byte @Nullable [] nextWanted(int columnId, byte[] pathKey) {
    boolean whole = wants(columnId);
    for (int i = 0; i < spans.size(); i++) {
      ElementSpan span = spans.get(i);
      if (span.column == columnId && !span.endsBefore(pathKey)) {
        return Arrays.compareUnsigned(span.first, pathKey) <= 0 ? pathKey : span.first;
      }
      whole &= span.column != columnId;
    }
    return whole ? pathKey : null;
  }

  void writeTo(BinaryWriter out) {
    out.writeNullableBytes(ids == null ? null : ids.toByteArray());
    out.writeList(spans, ElementSpan::writeTo);
  }

  static ColumnFilter readFrom(BinaryReader in) {
    byte[] bits = in.readNullableBytes();
    List<ElementSpan> spans = in.readList(ElementSpan::readFrom);
    return new ColumnFilter(bits == null ? null : BitSet.valueOf(bits), spans);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnFilter that
        && Objects.equals(ids, that.ids)
        && spans.equals(that.spans);
  }

  @Override
  public int hashCode() {
    return 31 * Objects.hashCode(ids) + spans.hashCode();
  }
}
