package io.colonnade.node.internal.env;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link BinaryWriter} wrote. No length is trusted: reading past the end throws {@link
 * FormatException} before anything is allocated. Not thread-safe.
 */
public final class BinaryReader {
  private final byte[] bytes;
  private final int limit;
  private int position;

  public BinaryReader(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  public BinaryReader(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    this.bytes = bytes;
    this.position = offset;
    this.limit = offset + length;
  }

  /** Reads one byte, as 0 to 255. */
  public int readByte() {
    return bytes[skip(1)] & 0xFF;
  }

  public boolean readBoolean() {
    return readByte() != 0;
  }

  public int readInt() {
    return (int) BinaryWriter.INT.get(bytes, skip(Integer.BYTES));
  }

  public long readLong() {
    return (long) BinaryWriter.LONG.get(bytes, skip(Long.BYTES));
  }

  public int readVarInt() {
    long value = readVarLong();
    if (value < 0 || value > Integer.MAX_VALUE) {
      throw new FormatException("Expected a count or a length, but found " + value);
    }
    return (int) value;
  }

  public long readVarLong() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new FormatException("A variable-width number runs past ten bytes");
  }

  public long readSignedVarLong() {
    long value = readVarLong();
    return (value >>> 1) ^ -(value & 1);
  }

  /** Reads the number of items that follow, each of which takes at least one byte. */
  public int readCount() {
    int count = readVarInt();
    require(count);
    return count;
  }

  public byte[] readBytes() {
    return readRaw(readVarInt());
  }

  public byte @Nullable [] readNullableBytes() {
    int lengthPlusOne = readVarInt();
    return lengthPlusOne == 0 ? null : readRaw(lengthPlusOne - 1);
  }

  public byte[] readRaw(int length) {
    int start = skip(length);
    return Arrays.copyOfRange(bytes, start, start + length);
  }

  public String readString() {
    int length = readVarInt();
    return new String(bytes, skip(length), length, UTF_8);
  }

  public UUID readUuid() {
    return new UUID(readLong(), readLong());
  }

  public @Nullable UUID readNullableUuid() {
    return readBoolean() ? readUuid() : null;
  }

  public List<UUID> readUuids() {
    return readList(BinaryReader::readUuid);
  }

  /** Reads one of {@code values}, which is the enum's {@code values()}. */
  public <E extends Enum<E>> E readEnum(E[] values) {
    int ordinal = readVarInt();
    if (ordinal >= values.length) {
      throw new FormatException(
          "Unknown " + values[0].getDeclaringClass().getSimpleName() + " number " + ordinal);
    }
    return values[ordinal];
  }

  /** Reads an unmodifiable list. */
  public <T> List<T> readList(Function<BinaryReader, T> item) {
    int count = readCount();
    List<T> items = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      items.add(item.apply(this));
    }
    return Collections.unmodifiableList(items);
  }

  /** Reads an unmodifiable map, in the order written. */
  public <K, V> Map<K, V> readMap(Function<BinaryReader, K> key, Function<BinaryReader, V> value) {
    Map<K, V> map = new LinkedHashMap<>();
    for (int left = readCount(); left > 0; left--) {
      map.put(key.apply(this), value.apply(this));
    }
    return Collections.unmodifiableMap(map);
  }

  /** Reads a one-byte format version of {@code subject}, and refuses one above {@code newest}. */
  public int readVersion(String subject, int newest) {
    int version = readByte();
    if (version > newest) {
      throw new FormatException(
          "Cannot read %s of format %d: this version of Colonnade reads up to format %d. Upgrade it."
              .formatted(subject, version, newest));
    }
    return version;
  }

  /** A reader of the next {@code length} bytes, which this one skips. */
  public BinaryReader slice(int length) {
    return new BinaryReader(bytes, skip(length), length);
  }

  /** Skips {@code length} bytes, and returns where they start in {@link #array()}. */
  public int skip(int length) {
    require(length);
    int start = position;
    position += length;
    return start;
  }

  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return limit - position;
  }

  public boolean hasRemaining() {
    return position < limit;
  }

  private void require(int length) {
    if (length < 0 || length > limit - position) {
      throw new FormatException("Expected " + length + " more bytes, but found " + remaining());
    }
  }
}
