package io.colonnade.driver.internal.codec;

import io.colonnade.driver.CodecException;
import io.colonnade.protocol.bytes.BigEndian;
import org.jspecify.annotations.Nullable;

/** Reads the cells inside a collection, tuple or user type, and trusts none of their lengths. */
final class Parts {
  private final byte[] bytes;
  private final int end;
  private int position;

  Parts(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.position = offset;
    this.end = offset + length;
  }

  /** Adds an element, key or value of a collection. */
  static void addElement(CellCodec<Object> codec, @Nullable Object element, ValueBuffer out) {
    out.add(codec, nonNull(element));
  }

  static Object nonNull(@Nullable Object element) {
    if (element == null) {
      throw new CodecException("a collection cannot hold null");
    }
    return element;
  }

  boolean hasMore() {
    return position < end;
  }

  int readCount() {
    int count = readInt();
    if (count < 0 || count > (end - position) / Integer.BYTES) {
      throw truncated();
    }
    return count;
  }

  Object readElement(CellCodec<Object> codec) {
    return nonNull(readField(codec, true));
  }

  @Nullable Object readField(CellCodec<Object> codec, boolean hasEmptyValue) {
    int length = readInt();
    if (length < 0 || (length == 0 && !hasEmptyValue)) {
      return null;
    }
    return codec.read(bytes, skip(length), length);
  }

  private int readInt() {
    return BigEndian.getInt(bytes, skip(Integer.BYTES));
  }

  private int skip(int length) {
    if (length > end - position) {
      throw truncated();
    }
    position += length;
    return position - length;
  }

  private static CodecException truncated() {
    return new CodecException("the value ends before its last part does");
  }
}
