package io.colonnade.driver.internal.codec;

import io.colonnade.driver.CodecException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;

/** Conversions between Java's numbers that refuse to lose anything. */
final class Numbers {
  private static final Set<Class<?>> WHOLE =
      Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class);
  private static final Set<Class<?>> BINARY = Set.of(Float.class, Double.class);

  /** Keeps a decimal such as 1E+999999999 from being written out in full. */
  private static final int MAX_EXPONENT = 10_000;

  private Numbers() {}

  /** Whether a column whose usual class is {@code stored} can hold numbers of the other class. */
  static boolean convertible(Class<?> stored, Class<?> other) {
    if (BINARY.contains(stored)) {
      return BINARY.contains(other) || WHOLE.contains(other);
    }
    return isExact(stored) && isExact(other);
  }

  private static boolean isExact(Class<?> type) {
    return WHOLE.contains(type) || type == BigDecimal.class;
  }

  static Number convert(Number number, Class<?> target) {
    try {
      if (target == Double.class || target == Float.class) {
        return toBinary(number, target);
      }
      if (target == BigDecimal.class) {
        return exact(number);
      }
      if (target == BigInteger.class) {
        return toBigInteger(exact(number));
      }
      return narrow(isLong(number) ? number.longValue() : exact(number).longValueExact(), target);
    } catch (ArithmeticException | NumberFormatException e) {
      // The cause is left out because some of the JDK's messages quote the number.
      throw new CodecException(
          "the "
              + number.getClass().getSimpleName()
              + " does not fit "
              + target.getSimpleName()
              + " without loss");
    }
  }

  private static boolean isLong(Number number) {
    return number instanceof Integer
        || number instanceof Long
        || number instanceof Short
        || number instanceof Byte;
  }

  private static Number narrow(long value, Class<?> target) {
    Number narrowed;
    if (target == Long.class) {
      narrowed = value;
    } else if (target == Integer.class) {
      narrowed = (int) value;
    } else if (target == Short.class) {
      narrowed = (short) value;
    } else {
      narrowed = (byte) value;
    }
    require(narrowed.longValue() == value);
    return narrowed;
  }

  private static BigInteger toBigInteger(BigDecimal number) {
    require(Math.abs((long) number.scale()) <= MAX_EXPONENT);
    return number.toBigIntegerExact();
  }

  private static Number toBinary(Number number, Class<?> target) {
    Number converted = number.doubleValue();
    if (target == Float.class) {
      converted = number.floatValue();
    }
    require(
        BINARY.contains(number.getClass())
            ? Double.compare(converted.doubleValue(), number.doubleValue()) == 0
            : exact(converted).compareTo(exact(number)) == 0);
    return converted;
  }

  private static BigDecimal exact(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (number instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    return isLong(number)
        ? BigDecimal.valueOf(number.longValue())
        : new BigDecimal(number.doubleValue());
  }

  private static void require(boolean lossless) {
    if (!lossless) {
      throw new ArithmeticException();
    }
  }
}
