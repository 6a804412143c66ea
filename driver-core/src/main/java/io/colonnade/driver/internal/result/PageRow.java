package io.colonnade.driver.internal.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.JavaType;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.types.NativeType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A row, as a place in its page. */
final class PageRow implements RowPage.Position {
  private final ResultPage page;
  private final int row;

  PageRow(ResultPage page, int row) {
    this.page = page;
    this.row = row;
  }

  @Override
  public RowPage page() {
    return page;
  }

  @Override
  public int index() {
    return row;
  }

  @Override
  public List<ColumnInfo> columns() {
    return page.columns();
  }

  @Override
  public int indexOf(String name) {
    Layout layout = page.layout();
    int exact = layout.find(name);
    if (exact >= 0) {
      return exact;
    }
    for (int column = 0; column < layout.size(); column++) {
      if (layout.name(column).equalsIgnoreCase(name)) {
        return column;
      }
    }
    throw new IllegalArgumentException(
        "The result has no column " + name + ". It has " + layout.names() + ".");
  }

  @Override
  public boolean isNull(int index) {
    return page.isNull(index, page.length(row, index));
  }

  @Override
  public <T> @Nullable T get(int index, Class<T> type) {
    CellCodec<T> codec;
    try {
      codec = page.layout().codec(index, type);
    } catch (CodecException e) {
      throw page.layout().explain("read", index, e);
    }
    return page.get(row, index, codec);
  }

  @Override
  public @Nullable String getString(int index) {
    int offset = page.offset(row, index);
    int length = page.lengthAt(offset);
    return length >= 0 && page.layout().type(index) == NativeType.TEXT
        ? new String(page.bytes(), offset, length, UTF_8)
        : get(index, String.class);
  }

  @Override
  public boolean getBoolean(int index) {
    return required(index, Boolean.class);
  }

  @Override
  public byte getByte(int index) {
    return required(index, Byte.class);
  }

  @Override
  public short getShort(int index) {
    return required(index, Short.class);
  }

  @Override
  public int getInt(int index) {
    int offset = page.offset(row, index);
    return holds(index, offset, NativeType.INT)
        ? BigEndian.getInt(page.bytes(), offset)
        : required(index, Integer.class);
  }

  @Override
  public long getLong(int index) {
    int offset = page.offset(row, index);
    return holds(index, offset, NativeType.BIGINT)
        ? BigEndian.getLong(page.bytes(), offset)
        : required(index, Long.class);
  }

  @Override
  public float getFloat(int index) {
    return required(index, Float.class);
  }

  @Override
  public double getDouble(int index) {
    int offset = page.offset(row, index);
    return holds(index, offset, NativeType.DOUBLE)
        ? Double.longBitsToDouble(BigEndian.getLong(page.bytes(), offset))
        : required(index, Double.class);
  }

  @Override
  public <E> List<E> getList(int index, Class<E> elementType) {
    return collection(index, JavaType.of(List.class, elementType), List.of());
  }

  @Override
  public <E> Set<E> getSet(int index, Class<E> elementType) {
    return collection(index, JavaType.of(Set.class, elementType), Set.of());
  }

  @Override
  public <K, V> Map<K, V> getMap(int index, Class<K> keyType, Class<V> valueType) {
    return collection(index, JavaType.of(Map.class, keyType, valueType), Map.of());
  }

  /** Whether the cell can be read without a codec, and so without boxing. */
  private boolean holds(int index, int offset, NativeType type) {
    return page.layout().type(index) == type && page.lengthAt(offset) == type.width();
  }

  private <T> T required(int index, Class<T> type) {
    T value = get(index, type);
    if (value == null) {
      throw page.layout()
          .explain(
              "read",
              index,
              new CodecException(
                  "it is null; ask isNull first, or use get with "
                      + type.getSimpleName()
                      + ".class"));
    }
    return value;
  }

  @SuppressWarnings("unchecked") // Each caller's Java type describes C.
  private <C> C collection(int index, JavaType type, C empty) {
    CellCodec<Object> codec;
    try {
      codec = page.layout().codec(index, type);
    } catch (CodecException e) {
      throw page.layout().explain("read", index, e);
    }
    return requireNonNullElse((C) page.get(row, index, codec), empty);
  }

  /** Rows are equal if they are the same row of the same response. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PageRow that && page == that.page && row == that.row;
  }

  @Override
  public int hashCode() {
    return 31 * System.identityHashCode(page) + row;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int column = 0; column < page.layout().size(); column++) {
      text.add(page.layout().name(column) + "=" + show(column));
    }
    return text.toString();
  }

  private String show(int column) {
    try {
      Object value = getObject(column);
      return value instanceof ByteBuffer blob
          ? "(" + blob.remaining() + " bytes)"
          : String.valueOf(value);
    } catch (CodecException e) {
      return "(unreadable)";
    }
  }
}
