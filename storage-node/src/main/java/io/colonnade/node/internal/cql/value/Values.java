package io.colonnade.node.internal.cql.value;

import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.util.UUID;

/** The bytes of simple values. */
public final class Values {
  public static final byte[] EMPTY = {};

  private Values() {}

  public static byte[] ofBoolean(boolean value) {
    return new byte[] {(byte) (value ? 1 : 0)};
  }

  public static byte[] ofInt(int value) {
    byte[] bytes = new byte[Integer.BYTES];
    BigEndian.putInt(bytes, 0, value);
    return bytes;
  }

  public static byte[] ofLong(long value) {
    byte[] bytes = new byte[Long.BYTES];
    BigEndian.putLong(bytes, 0, value);
    return bytes;
  }

  public static byte[] ofText(String value) {
    return value.getBytes(UTF_8);
  }

  public static byte[] ofUuid(UUID value) {
    return ofUuid(value.getMostSignificantBits(), value.getLeastSignificantBits());
  }

  public static byte[] ofUuid(long high, long low) {
    byte[] bytes = new byte[2 * Long.BYTES];
    BigEndian.putLong(bytes, 0, high);
    BigEndian.putLong(bytes, Long.BYTES, low);
    return bytes;
  }

  public static int asInt(byte[] value) {
    return BigEndian.getInt(value, 0);
  }

  public static long asLong(byte[] value) {
    return BigEndian.getLong(value, 0);
  }

  public static String asText(byte[] value) {
    return new String(value, UTF_8);
  }

  public static UUID asUuid(byte[] value) {
    return new UUID(BigEndian.getLong(value, 0), BigEndian.getLong(value, Long.BYTES));
  }

  /** Whether this is the empty value of a type, such as int, where no bytes stand for nothing. */
  public static boolean isHollow(CqlType type, byte[] value) {
    return value.length == 0
        && type instanceof NativeType
        && type != TEXT
        && type != ASCII
        && type != BLOB;
  }
}
