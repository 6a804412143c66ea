package io.colonnade.protocol.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads the protocol's notations from part of an array. Not thread-safe.
 *
 * <p>No length is trusted: each is checked against the bytes that are there before anything is
 * allocated, and malformed input throws a protocol {@link CqlException} with its position.
 */
public final class WireReader {
  private final byte[] array;
  private final int start;
  private final int limit;
  private int position;

  public WireReader(byte[] array) {
    this(array, 0, array.length);
  }

  public WireReader(byte[] array, int offset, int length) {
    this.array = array;
    this.start = offset;
    this.position = offset;
    this.limit = offset + length;
  }

  public byte[] array() {
    return array;
  }

  /** The index in {@link #array()} of the next byte. */
  public int position() {
    return position;
  }

  public int remaining() {
    return limit - position;
  }

  /** Steps over {@code length} bytes, and returns the index of the first in {@link #array()}. */
  public int skip(int length) {
    int offset = position;
    if (length < 0 || length > limit - offset) {
      throw malformed(length + " bytes are announced, but " + remaining() + " are left");
    }
    position = offset + length;
    return offset;
  }

  /** Reads an unsigned byte. */
  public int readByte() {
    return array[skip(1)] & 0xFF;
  }

  /** Reads an unsigned short. */
  public int readShort() {
    return BigEndian.getShort(array, skip(2)) & 0xFFFF;
  }

  public int readInt() {
    return BigEndian.getInt(array, skip(4));
  }

  public long readLong() {
    return BigEndian.getLong(array, skip(8));
  }

  /** Returns a count just read, if the bytes left can hold that many items of the least size. */
  public int checkCount(int count, int minItemBytes) {
    if (count < 0 || (long) count * minItemBytes > remaining()) {
      throw malformed(count + " items are announced, but " + remaining() + " bytes are left");
    }
    return count;
  }

  public byte[] readRaw(int length) {
    int offset = skip(length);
    return Arrays.copyOfRange(array, offset, offset + length);
  }

  /** Reads [bytes], where a negative length means null. */
  public byte @Nullable [] readBytes() {
    int length = readInt();
    return length < 0 ? null : readRaw(length);
  }

  public byte[] readShortBytes() {
    return readRaw(readShort());
  }

  public String readString() {
    return readText(readShort());
  }

  public String readLongString() {
    return readText(readInt());
  }

  private String readText(int length) {
    int offset = skip(length);
    if (!Utf8.isValid(array, offset, length)) {
      position = offset;
      throw malformed("the string is not valid UTF-8");
    }
    return new String(array, offset, length, UTF_8);
  }

  public List<String> readStringList() {
    List<String> texts = new ArrayList<>();
    for (int left = readShort(); left > 0; left--) {
      texts.add(readString());
    }
    return texts;
  }

  public Map<String, String> readStringMap() {
    Map<String, String> map = new LinkedHashMap<>();
    for (int left = readShort(); left > 0; left--) {
      map.put(readString(), readString());
    }
    return map;
  }

  public UUID readUuid() {
    return new UUID(readLong(), readLong());
  }

  /** Reads [inetaddr]: a one-byte length and the address. */
  public InetAddress readAddress() {
    byte[] bytes = readRaw(readByte());
    try {
      return InetAddress.getByAddress(bytes);
    } catch (UnknownHostException wrongLength) {
      throw malformed("an address has 4 or 16 bytes, not " + bytes.length);
    }
  }

  public Consistency readConsistency() {
    int code = readShort();
    Consistency consistency = Consistency.of(code);
    if (consistency == null) {
      throw malformed("no consistency level has the code " + code);
    }
    return consistency;
  }

  /** Reads a [string] that names one of the constants. */
  public <E extends Enum<E>> E readName(Class<E> constants) {
    String name = readString();
    try {
      return Enum.valueOf(constants, name);
    } catch (IllegalArgumentException unknown) {
      throw malformed(
          "expected one of " + Arrays.toString(constants.getEnumConstants()) + ", found " + name);
    }
  }

  public long readUnsignedVint() {
    int first = readByte();
    int extra = Integer.numberOfLeadingZeros(~first & 0xFF) - 24;
    long value = first & (0xFF >> extra);
    for (int i = 0; i < extra; i++) {
      value = (value << 8) | readByte();
    }
    return value;
  }

  public long readVint() {
    long zigZag = readUnsignedVint();
    return (zigZag >>> 1) ^ -(zigZag & 1);
  }

  /** Returns a protocol error that names the current position. */
  public CqlException malformed(String problem) {
    return CqlException.protocol("Malformed input at byte " + (position - start) + ": " + problem);
  }
}
