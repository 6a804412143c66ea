package io.colonnade.driver.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.CqlDuration;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.CustomType;
import io.colonnade.protocol.types.DurationValue;
import io.colonnade.protocol.types.NativeType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.UUID;

/** The codec between each native type and its usual Java class. */
public final class NativeCodec<T> implements CellCodec<T> {
  private static final long EPOCH_DAY = 1L << 31;
  private static final NativeCodec<?>[] BY_TYPE = new NativeCodec<?>[NativeType.values().length];

  static {
    for (NativeType type : NativeType.values()) {
      BY_TYPE[type.ordinal()] = new NativeCodec<>(type, usualClass(type));
    }
  }

  private final NativeType type;
  private final Class<T> javaType;

  private NativeCodec(NativeType type, Class<T> javaType) {
    this.type = type;
    this.javaType = javaType;
  }

  static NativeCodec<?> of(NativeType type) {
    return BY_TYPE[type.ordinal()];
  }

  /** Whether no bytes are a value of this type. For other types they are read as null. */
  public static boolean hasEmptyValue(CqlType type) {
    return type == NativeType.TEXT
        || type == NativeType.ASCII
        || type == NativeType.BLOB
        || type instanceof CustomType;
  }

  Class<T> javaType() {
    return javaType;
  }

  private static Class<?> usualClass(NativeType type) {
    return switch (type) {
      case ASCII, TEXT -> String.class;
      case BIGINT, COUNTER -> Long.class;
      case BLOB -> ByteBuffer.class;
      case BOOLEAN -> Boolean.class;
      case DECIMAL -> BigDecimal.class;
      case DOUBLE -> Double.class;
      case FLOAT -> Float.class;
      case INT -> Integer.class;
      case TIMESTAMP -> Instant.class;
      case UUID, TIMEUUID -> UUID.class;
      case VARINT -> BigInteger.class;
      case INET -> InetAddress.class;
      case DATE -> LocalDate.class;
      case TIME -> LocalTime.class;
      case SMALLINT -> Short.class;
      case TINYINT -> Byte.class;
      case DURATION -> CqlDuration.class;
    };
  }

  @Override
  public void write(T value, ValueBuffer out) {
    switch (type) {
      case TEXT -> out.putText((String) value);
      case ASCII -> writeAscii((String) value, out);
      case BIGINT, COUNTER -> out.putLong((Long) value);
      case INT -> out.putInt((Integer) value);
      case SMALLINT -> out.putShort((Short) value);
      case TINYINT -> out.putByte((Byte) value);
      case BOOLEAN -> out.putByte((Boolean) value ? 1 : 0);
      case DOUBLE -> out.putLong(Double.doubleToRawLongBits((Double) value));
      case FLOAT -> out.putInt(Float.floatToRawIntBits((Float) value));
      case BLOB -> out.putBytes((ByteBuffer) value);
      case VARINT -> out.putBytes(((BigInteger) value).toByteArray());
      case DECIMAL -> writeDecimal((BigDecimal) value, out);
      case UUID, TIMEUUID -> writeUuid((UUID) value, out);
      case INET -> out.putBytes(((InetAddress) value).getAddress());
      case TIMESTAMP -> out.putLong(millisOf((Instant) value));
      case DATE -> out.putInt(dayOf((LocalDate) value));
      case TIME -> out.putLong(((LocalTime) value).toNanoOfDay());
      case DURATION -> writeDuration((CqlDuration) value, out);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Each type is read as its usual class, which T is.
  public T read(byte[] bytes, int offset, int length) {
    if (type == NativeType.TEXT) {
      return (T) new String(bytes, offset, length, UTF_8);
    }
    if (type.width() >= 0 && length != type.width()) {
      throw new CodecException(
          "a value of type " + type + " has " + type.width() + " bytes, not " + length);
    }
    try {
      return (T) readValue(bytes, offset, length);
    } catch (CqlException
        | DateTimeException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | UnknownHostException e) {
      throw new CodecException("the " + length + " bytes are not a value of type " + type, e);
    }
  }

  private Object readValue(byte[] bytes, int offset, int length) throws UnknownHostException {
    return switch (type) {
      case TEXT, ASCII -> new String(bytes, offset, length, UTF_8);
      case BIGINT, COUNTER -> BigEndian.getLong(bytes, offset);
      case INT -> BigEndian.getInt(bytes, offset);
      case SMALLINT -> BigEndian.getShort(bytes, offset);
      case TINYINT -> bytes[offset];
      case BOOLEAN -> bytes[offset] != 0;
      case DOUBLE -> Double.longBitsToDouble(BigEndian.getLong(bytes, offset));
      case FLOAT -> Float.intBitsToFloat(BigEndian.getInt(bytes, offset));
      case BLOB -> ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length));
      case VARINT -> new BigInteger(bytes, offset, length);
      case DECIMAL ->
          new BigDecimal(
              new BigInteger(bytes, offset + 4, length - 4), BigEndian.getInt(bytes, offset));
      case UUID, TIMEUUID ->
          new UUID(BigEndian.getLong(bytes, offset), BigEndian.getLong(bytes, offset + 8));
      case INET -> InetAddress.getByAddress(Arrays.copyOfRange(bytes, offset, offset + length));
      case TIMESTAMP -> Instant.ofEpochMilli(BigEndian.getLong(bytes, offset));
      case DATE ->
          LocalDate.ofEpochDay(Integer.toUnsignedLong(BigEndian.getInt(bytes, offset)) - EPOCH_DAY);
      case TIME -> LocalTime.ofNanoOfDay(BigEndian.getLong(bytes, offset));
      case DURATION -> readDuration(bytes, offset, length);
    };
  }

  private static void writeAscii(String text, ValueBuffer out) {
    int start = out.size();
    out.putText(text);
    if (out.size() - start != text.length()) {
      throw new CodecException("the text has a character outside ASCII");
    }
  }

  private static void writeDecimal(BigDecimal number, ValueBuffer out) {
    out.putInt(number.scale());
    out.putBytes(number.unscaledValue().toByteArray());
  }

  private void writeUuid(UUID uuid, ValueBuffer out) {
    if (type == NativeType.TIMEUUID && uuid.version() != 1) {
      throw new CodecException("a timeuuid is a UUID of version 1, not " + uuid.version());
    }
    out.putLong(uuid.getMostSignificantBits());
    out.putLong(uuid.getLeastSignificantBits());
  }

  private static long millisOf(Instant instant) {
    try {
      return instant.toEpochMilli();
    } catch (ArithmeticException e) {
      throw new CodecException("the instant is outside the range of a timestamp", e);
    }
  }

  private static int dayOf(LocalDate date) {
    long day = date.toEpochDay();
    if (day != (int) day) {
      throw new CodecException("the date is more than 2^31 days from 1970");
    }
    return (int) (day + EPOCH_DAY);
  }

  private static void writeDuration(CqlDuration duration, ValueBuffer out) {
    out.putBytes(
        new DurationValue(duration.months(), duration.days(), duration.nanoseconds()).encode());
  }

  private static CqlDuration readDuration(byte[] bytes, int offset, int length) {
    DurationValue value = DurationValue.decode(bytes, offset, length);
    return new CqlDuration(value.months(), value.days(), value.nanoseconds());
  }
}
