package io.colonnade.driver.internal.codec;

/**
 * Converts one Java type to and from the bytes of one CQL type. It never sees null. Both directions
 * throw {@code CodecException} for a value that does not fit; callers add the column's name.
 */
public interface CellCodec<T> {
  /** Appends the value's bytes, with no length before them. */
  void write(T value, ValueBuffer out);

  /**
   * Reads a value that fills exactly this part of the array, and keeps no reference to the array.
   */
  T read(byte[] bytes, int offset, int length);

  /** The value's bytes in an array of their own. */
  default byte[] encode(T value) {
    ValueBuffer out = new ValueBuffer(16);
    write(value, out);
    return out.toByteArray();
  }

  /** Reads a value that fills the array. */
  default T decode(byte[] bytes) {
    return read(bytes, 0, bytes.length);
  }
}
