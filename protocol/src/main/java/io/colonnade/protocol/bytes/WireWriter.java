package io.colonnade.protocol.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes the protocol's notations into one growing array. Not thread-safe. */
public final class WireWriter {
  private static final int MAX_SHORT = 0xFFFF;

  private byte[] array;
  private int size;

  public WireWriter() {
    this(64);
  }

  public WireWriter(int capacity) {
    array = new byte[capacity];
  }

  /** The backing array, valid up to {@link #size()} and until the next write. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  /** Returns exactly what was written, in an array of its own. */
  public byte[] toByteArray() {
    return Arrays.copyOf(array, size);
  }

  /** Forgets all but the first {@code newSize} bytes. */
  public void truncate(int newSize) {
    size = newSize;
  }

  /** Forgets everything, and lets go of an array that has grown past {@code maxCapacity}. */
  public void reset(int maxCapacity) {
    size = 0;
    if (array.length > maxCapacity) {
      array = new byte[64];
    }
  }

  /** Skips {@code length} bytes for the caller to fill in, and returns their offset. */
  public int reserve(int length) {
    int offset = size;
    if (length > array.length - offset) {
      array = Arrays.copyOf(array, Math.max(Math.addExact(offset, length), array.length * 2));
    }
    size = offset + length;
    return offset;
  }

  /** Overwrites four bytes, such as a length or count that was not known when it was reserved. */
  public void setInt(int offset, int value) {
    BigEndian.putInt(array, offset, value);
  }

  public WireWriter writeByte(int value) {
    int offset = reserve(1);
    array[offset] = (byte) value;
    return this;
  }

  public WireWriter writeShort(int value) {
    int offset = reserve(2);
    BigEndian.putShort(array, offset, value);
    return this;
  }

  public WireWriter writeInt(int value) {
    int offset = reserve(4);
    BigEndian.putInt(array, offset, value);
    return this;
  }

  public WireWriter writeLong(long value) {
    int offset = reserve(8);
    BigEndian.putLong(array, offset, value);
    return this;
  }

  /** Writes the bytes with no length before them. */
  public WireWriter writeRaw(byte[] bytes) {
    return writeRaw(bytes, 0, bytes.length);
  }

  public WireWriter writeRaw(byte[] bytes, int from, int length) {
    int offset = reserve(length);
    System.arraycopy(bytes, from, array, offset, length);
    return this;
  }

  /** Writes [bytes]: an int length, which is -1 for null, and the bytes. */
  public WireWriter writeBytes(byte @Nullable [] bytes) {
    return bytes == null ? writeInt(-1) : writeBytes(bytes, 0, bytes.length);
  }

  public WireWriter writeBytes(byte[] bytes, int from, int length) {
    return writeInt(length).writeRaw(bytes, from, length);
  }

  public WireWriter writeShortBytes(byte[] bytes) {
    return writeCount(bytes.length).writeRaw(bytes);
  }

  /** Writes a length or count as an unsigned short, and refuses one that does not fit. */
  public WireWriter writeCount(int count) {
    if (count > MAX_SHORT) {
      throw CqlException.invalid(
          "A length or count of " + count + " is over the protocol's limit of " + MAX_SHORT);
    }
    return writeShort(count);
  }

  public WireWriter writeString(String text) {
    return writeShortBytes(text.getBytes(UTF_8));
  }

  public WireWriter writeLongString(String text) {
    return writeBytes(text.getBytes(UTF_8));
  }

  public WireWriter writeStringList(Collection<String> texts) {
    writeCount(texts.size());
    texts.forEach(this::writeString);
    return this;
  }

  public WireWriter writeStringMap(Map<String, String> map) {
    writeCount(map.size());
    map.forEach((key, value) -> writeString(key).writeString(value));
    return this;
  }

  public WireWriter writeUuid(UUID uuid) {
    return writeLong(uuid.getMostSignificantBits()).writeLong(uuid.getLeastSignificantBits());
  }

  /** Writes [inetaddr]: a one-byte length and the address. */
  public WireWriter writeAddress(InetAddress address) {
    byte[] bytes = address.getAddress();
    return writeByte(bytes.length).writeRaw(bytes);
  }

  public WireWriter writeConsistency(Consistency consistency) {
    return writeShort(consistency.code());
  }

  /** Writes one to nine bytes. The first has a leading one bit for each byte that follows it. */
  public WireWriter writeUnsignedVint(long value) {
    int extra = Math.min(8, (63 - Long.numberOfLeadingZeros(value | 1)) / 7);
    int offset = reserve(1 + extra);
    long rest = value;
    for (int i = extra; i > 0; i--) {
      array[offset + i] = (byte) rest;
      rest >>>= 8;
    }
    array[offset] = (byte) (rest | (0xFF00 >> extra));
    return this;
  }

  /** Writes a signed number in zig-zag form, so that small ones of either sign are short. */
  public WireWriter writeVint(long value) {
    return writeUnsignedVint((value << 1) ^ (value >> 63));
  }
}
