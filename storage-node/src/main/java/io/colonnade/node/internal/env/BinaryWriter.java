package io.colonnade.node.internal.env;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a growing array what {@link BinaryReader} reads back. Fixed-width numbers are
 * big-endian; variable-width ones take seven bits a byte, lowest first. Not thread-safe.
 */
public final class BinaryWriter {
  static final VarHandle INT = view(int[].class);
  static final VarHandle LONG = view(long[].class);

  private byte[] bytes;
  private int size;

  public BinaryWriter() {
    this(128);
  }

  public BinaryWriter(int capacity) {
    bytes = new byte[capacity];
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.BIG_ENDIAN);
  }

  /** Writes the low eight bits. */
  public BinaryWriter writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
    return this;
  }

  public BinaryWriter writeBoolean(boolean value) {
    return writeByte(value ? 1 : 0);
  }

  public BinaryWriter writeInt(int value) {
    reserve(Integer.BYTES);
    INT.set(bytes, size, value);
    size += Integer.BYTES;
    return this;
  }

  public BinaryWriter writeLong(long value) {
    reserve(Long.BYTES);
    LONG.set(bytes, size, value);
    size += Long.BYTES;
    return this;
  }

  /** Writes a count, length or id, which must not be negative. */
  public BinaryWriter writeVarInt(int value) {
    return writeVarLong(value);
  }

  /** Short for small values that are not negative; a negative one takes ten bytes. */
  public BinaryWriter writeVarLong(long value) {
    reserve(10);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
    return this;
  }

  /** Short for values near zero, of either sign. */
  public BinaryWriter writeSignedVarLong(long value) {
    return writeVarLong((value << 1) ^ (value >> 63));
  }

  /** Writes the length, then the bytes. */
  public BinaryWriter writeBytes(byte[] value) {
    return writeVarInt(value.length).writeRaw(value);
  }

  public BinaryWriter writeNullableBytes(byte @Nullable [] value) {
    return value == null ? writeVarInt(0) : writeVarInt(value.length + 1).writeRaw(value);
  }

  /** Writes the bytes with no length. */
  public BinaryWriter writeRaw(byte[] value) {
    return writeRaw(value, 0, value.length);
  }

  public BinaryWriter writeRaw(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
    return this;
  }

  public BinaryWriter writeString(String value) {
    return writeBytes(value.getBytes(UTF_8));
  }

  public BinaryWriter writeUuid(UUID value) {
    return writeLong(value.getMostSignificantBits()).writeLong(value.getLeastSignificantBits());
  }

  public BinaryWriter writeNullableUuid(@Nullable UUID value) {
    return value == null ? writeBoolean(false) : writeBoolean(true).writeUuid(value);
  }

  public BinaryWriter writeUuids(Collection<UUID> values) {
    return writeList(values, (value, out) -> out.writeUuid(value));
  }

  /** Writes the ordinal, so a stored enum may only gain constants at its end. */
  public BinaryWriter writeEnum(Enum<?> value) {
    return writeVarInt(value.ordinal());
  }

  /** Writes the count, then each item. */
  public <T> BinaryWriter writeList(Collection<T> items, BiConsumer<T, BinaryWriter> item) {
    writeVarInt(items.size());
    for (T each : items) {
      item.accept(each, this);
    }
    return this;
  }

  /** Writes the count, then each key and its value. */
  public <K, V> BinaryWriter writeMap(
      Map<K, V> map, BiConsumer<K, BinaryWriter> key, BiConsumer<V, BinaryWriter> value) {
    writeVarInt(map.size());
    for (Map.Entry<K, V> entry : map.entrySet()) {
      key.accept(entry.getKey(), this);
      value.accept(entry.getValue(), this);
    }
    return this;
  }

  /** Overwrites four bytes written earlier, such as a length that was not yet known. */
  public void setInt(int position, int value) {
    INT.set(bytes, position, value);
  }

  public int size() {
    return size;
  }

  /** Forgets all but the first {@code newSize} bytes, and keeps the array for reuse. */
  public void truncate(int newSize) {
    size = newSize;
  }

  /** The backing array, valid up to {@link #size()} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
    }
  }
}
