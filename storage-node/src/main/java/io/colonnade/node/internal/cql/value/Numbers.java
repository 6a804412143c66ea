package io.colonnade.node.internal.cql.value;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.COUNTER;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DOUBLE;
import static io.colonnade.protocol.types.NativeType.FLOAT;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.SMALLINT;
import static io.colonnade.protocol.types.NativeType.TINYINT;
import static io.colonnade.protocol.types.NativeType.VARINT;

import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.NativeType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts between the values of the numeric types and {@link Number}. */
public final class Numbers {
  public static final List<NativeType> TYPES =
      List.of(TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, VARINT, DECIMAL, COUNTER);

  /** Work on digits grows faster than their count, so parsing and expanding stop at this many. */
  public static final int MAX_DIGITS = 10_000;

  private static final int MAX_BITS = MAX_DIGITS * 10 / 3;

  private Numbers() {}

  public static Number decode(NativeType type, byte[] value) {
    return switch (type) {
      case TINYINT -> Byte.valueOf(value[0]);
      case SMALLINT -> Short.valueOf(BigEndian.getShort(value, 0));
      case INT -> Integer.valueOf(Values.asInt(value));
      case BIGINT, COUNTER -> Long.valueOf(Values.asLong(value));
      case FLOAT -> Float.valueOf(Float.intBitsToFloat(Values.asInt(value)));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(Values.asLong(value)));
      case VARINT -> digits(value, 0);
      case DECIMAL -> new BigDecimal(digits(value, Integer.BYTES), Values.asInt(value));
      default -> throw new IllegalArgumentException(type + " is not numeric");
    };
  }

  /** Encodes a number, narrowing it as a Java cast would. */
  public static byte[] encode(NativeType type, Number number) {
    return switch (type) {
      case TINYINT -> new byte[] {expandable(number).byteValue()};
      case SMALLINT -> new WireWriter(2).writeShort(expandable(number).shortValue()).toByteArray();
      case INT -> Values.ofInt(expandable(number).intValue());
      case BIGINT, COUNTER -> Values.ofLong(expandable(number).longValue());
      case FLOAT -> Values.ofInt(Float.floatToIntBits(number.floatValue()));
      case DOUBLE -> Values.ofLong(Double.doubleToLongBits(number.doubleValue()));
      case VARINT -> toInteger(number).toByteArray();
      case DECIMAL -> encode(toDecimal(number));
      default -> throw new IllegalArgumentException(type + " is not numeric");
    };
  }

  public static BigInteger toInteger(Number number) {
    if (number instanceof BigInteger integer) {
      return integer;
    }
    return number instanceof BigDecimal decimal
        ? expandable(decimal).toBigInteger()
        : BigInteger.valueOf(number.longValue());
  }

  public static BigDecimal toDecimal(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (number instanceof Float || number instanceof Double) {
      if (!Double.isFinite(number.doubleValue())) {
        throw new ArithmeticException(number + " has no decimal value");
      }
      return new BigDecimal(number.toString());
    }
    return new BigDecimal(toInteger(number));
  }

  /** The double that prints as this very number, or null if the text has digits that none keeps. */
  public static @Nullable Double asExactDouble(String text) {
    BigDecimal exact = (BigDecimal) decode(DECIMAL, NativeText.parse(DECIMAL, text));
    double nearest = Double.parseDouble(text);
    return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(exact) == 0
        ? nearest
        : null;
  }

  /** Returns the number, unless it is a decimal whose digits are too many to write out. */
  public static <N extends Number> N expandable(N number) {
    if (number instanceof BigDecimal decimal && Math.abs((long) decimal.scale()) > MAX_DIGITS) {
      throw tooLong();
    }
    return number;
  }

  static CqlException tooLong() {
    return invalid("Numbers of more than " + MAX_DIGITS + " digits can only be bound and selected");
  }

  private static BigInteger digits(byte[] value, int offset) {
    BigInteger digits = new BigInteger(value, offset, value.length - offset);
    if (digits.bitLength() > MAX_BITS) {
      throw tooLong();
    }
    return digits;
  }

  private static byte[] encode(BigDecimal decimal) {
    return new WireWriter()
        .writeInt(decimal.scale())
        .writeRaw(decimal.unscaledValue().toByteArray())
        .toByteArray();
  }
}
