package io.colonnade.protocol.types;

import io.colonnade.protocol.bytes.Utf8;
import io.colonnade.protocol.error.CqlException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types that have no parts. {@code varchar} is another name for {@link #TEXT}. */
public enum NativeType implements CqlType {
  ASCII(0x01, "AsciiType", -1),
  BIGINT(0x02, "LongType", 8),
  BLOB(0x03, "BytesType", -1),
  BOOLEAN(0x04, "BooleanType", 1),
  COUNTER(0x05, "CounterColumnType", 8),
  DECIMAL(0x06, "DecimalType", -1),
  DOUBLE(0x07, "DoubleType", 8),
  FLOAT(0x08, "FloatType", 4),
  INT(0x09, "Int32Type", 4),
  TIMESTAMP(0x0B, "TimestampType", 8),
  UUID(0x0C, "UUIDType", 16),
  TEXT(0x0D, "UTF8Type", -1),
  VARINT(0x0E, "IntegerType", -1),
  TIMEUUID(0x0F, "TimeUUIDType", 16),
  INET(0x10, "InetAddressType", -1),
  DATE(0x11, "SimpleDateType", 4),
  TIME(0x12, "TimeType", 8),
  SMALLINT(0x13, "ShortType", 2),
  TINYINT(0x14, "ByteType", 1),
  DURATION(0x15, "DurationType", -1);

  final int optionId;
  final String className;
  private final int width;
  private final String cqlName = name().toLowerCase(Locale.ROOT);

  NativeType(int optionId, String className, int width) {
    this.optionId = optionId;
    this.className = className;
    this.width = width;
  }

  /** Returns the type with this CQL name in any case, or null if there is none. */
  public static @Nullable NativeType named(String name) {
    for (NativeType type : values()) {
      if (type.cqlName.equalsIgnoreCase(name)) {
        return type;
      }
    }
    return name.equalsIgnoreCase("varchar") ? TEXT : null;
  }

  @Override
  public String cqlName() {
    return cqlName;
  }

  /** The length of every value that is not empty, or -1 if it varies. */
  public int width() {
    return width;
  }

  /** Whether a value may have no bytes. */
  public boolean allowsEmpty() {
    return switch (this) {
      case DATE, TIME, SMALLINT, TINYINT, DURATION -> false;
      default -> true;
    };
  }

  @Override
  public int vectorElementWidth() {
    // Cassandra gives these a length inside a vector, although it never varies.
    return switch (this) {
      case DATE, TIME, SMALLINT, TINYINT, COUNTER -> -1;
      default -> width;
    };
  }

  @Override
  public void check(byte[] bytes, int offset, int length) {
    if (length == 0 && allowsEmpty()) {
      return;
    }
    if (width >= 0 && length != width) {
      throw invalid("has " + width + " bytes, not " + length);
    }
    switch (this) {
      case ASCII -> require(Utf8.isAscii(bytes, offset, length), "has no byte above 127");
      case TEXT -> require(Utf8.isValid(bytes, offset, length), "must be valid UTF-8");
      case DECIMAL -> require(length > 4, "has a scale of 4 bytes and then its digits");
      case INET -> require(length == 4 || length == 16, "has 4 or 16 bytes");
      case TIMEUUID -> require((bytes[offset + 6] & 0xF0) == 0x10, "is a version 1 UUID");
      case DURATION -> DurationValue.decode(bytes, offset, length);
      default -> {}
    }
  }

  private void require(boolean holds, String rule) {
    if (!holds) {
      throw invalid(rule);
    }
  }

  private CqlException invalid(String rule) {
    return CqlException.invalid("A value of type " + cqlName + " " + rule);
  }

  @Override
  public String toString() {
    return cqlName;
  }
}
