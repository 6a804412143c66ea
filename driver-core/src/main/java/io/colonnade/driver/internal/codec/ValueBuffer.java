package io.colonnade.driver.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.driver.CodecException;
import io.colonnade.protocol.bytes.BigEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing array that values are serialized into. The {@code put} methods append bare bytes. The
 * {@code add} methods append a <em>cell</em>: a four-byte length and then the bytes, which is the
 * form of a bound value, a collection's element and a user type's field alike.
 */
public class ValueBuffer {
  /** The length of a null cell. */
  public static final int NULL = -1;

  /** The length of a bound value that leaves its column alone. */
  public static final int UNSET = -2;

  private static final int MAX_SIZE = Integer.MAX_VALUE - 16;

  /** Up to this length, copying characters is cheaper than the JDK's encoder and its array. */
  private static final int SHORT_TEXT = 256;

  private byte[] bytes;
  private int size;

  public ValueBuffer(int capacity) {
    bytes = new byte[capacity];
  }

  /** The backing array, of which the first {@link #size} bytes count. */
  public final byte[] array() {
    return bytes;
  }

  public final int size() {
    return size;
  }

  public final byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  public final void putByte(int value) {
    int at = extend(1);
    bytes[at] = (byte) value;
  }

  public final void putShort(int value) {
    putByte(value >> 8);
    putByte(value);
  }

  public final void putInt(int value) {
    int at = extend(Integer.BYTES);
    BigEndian.putInt(bytes, at, value);
  }

  public final void putLong(long value) {
    int at = extend(Long.BYTES);
    BigEndian.putLong(bytes, at, value);
  }

  public final void putBytes(byte[] source) {
    putBytes(source, 0, source.length);
  }

  public final void putBytes(byte[] source, int offset, int length) {
    int at = extend(length);
    System.arraycopy(source, offset, bytes, at, length);
  }

  /** Appends the buffer's remaining bytes, and leaves its position alone. */
  public final void putBytes(ByteBuffer source) {
    int length = source.remaining();
    int at = extend(length);
    source.get(source.position(), bytes, at, length);
  }

  /** Appends UTF-8, and refuses half a surrogate pair, which would be stored as a question mark. */
  public final void putText(String text) {
    if (text.length() <= SHORT_TEXT && putIfAscii(text)) {
      return;
    }
    byte[] utf8 = text.getBytes(UTF_8);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isSurrogate(c)) {
        if (Character.isLowSurrogate(c)
            || i + 1 == text.length()
            || !Character.isLowSurrogate(text.charAt(i + 1))) {
          throw new CodecException("the text has half a surrogate pair at index " + i);
        }
        i++;
      }
    }
    putBytes(utf8);
  }

  private boolean putIfAscii(String text) {
    int at = extend(text.length());
    byte[] target = bytes;
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      bits |= c;
      target[at + i] = (byte) c;
    }
    if (bits >= 0x80) {
      size = at;
    }
    return bits < 0x80;
  }

  /** Starts a cell whose length is not known yet. Give the result to {@link #endCell}. */
  public final int beginCell() {
    return extend(Integer.BYTES);
  }

  public final void endCell(int start) {
    BigEndian.putInt(bytes, start, size - start - Integer.BYTES);
  }

  public final <T> void add(CellCodec<T> codec, @Nullable T value) {
    if (value == null) {
      addNull();
    } else {
      int start = beginCell();
      codec.write(value, this);
      endCell(start);
    }
  }

  public final void addNull() {
    putInt(NULL);
  }

  public final void addUnset() {
    putInt(UNSET);
  }

  public final void addInt(int value) {
    putInt(Integer.BYTES);
    putInt(value);
  }

  public final void addLong(long value) {
    putInt(Long.BYTES);
    putLong(value);
  }

  /** Adds a value that is already serialized, or null. */
  public final void addBytes(byte @Nullable [] value) {
    if (value == null) {
      addNull();
    } else {
      addBytes(value, 0, value.length);
    }
  }

  public final void addBytes(byte[] source, int offset, int length) {
    putInt(length);
    putBytes(source, offset, length);
  }

  /**
   * Makes room and returns where it starts. It may replace the array, so call it before reading
   * that.
   */
  private int extend(int length) {
    int at = size;
    if (length > bytes.length - at) {
      grow((long) at + length);
    }
    size = at + length;
    return at;
  }

  private void grow(long needed) {
    if (needed > MAX_SIZE) {
      throw new CodecException("the values take more than 2 GiB");
    }
    // The slack saves a second copy when a few small values follow a large one.
    bytes =
        Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed + 64, 2L * bytes.length)));
  }
}
