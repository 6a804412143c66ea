package io.colonnade.node.internal.cql.function;

import ch.obermuhlner.math.big.BigDecimalMath;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.protocol.types.NativeType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Functions of one number. Each returns its argument's type. */
final class MathFunctions {
  private static final int MIN_DIGITS = 32;

  /** The series behind exp and log cost far more than their digits, and run on an event loop. */
  private static final int MAX_DIGITS = 1_000;

  private static final BigDecimal MAX_EXPONENT = BigDecimal.valueOf(Numbers.MAX_DIGITS);

  private MathFunctions() {}

  static List<Signature> overloads(String name) {
    return Numbers.TYPES.stream().map(type -> overload(name, type)).toList();
  }

  private static Signature overload(String name, NativeType type) {
    return Signature.unary(
        name, type, type, value -> Numbers.encode(type, apply(name, Numbers.decode(type, value))));
  }

  private static Number apply(String name, Number number) {
    if (number instanceof BigDecimal || number instanceof BigInteger) {
      return exact(name, Numbers.toDecimal(number));
    }
    boolean whole = !(number instanceof Float || number instanceof Double);
    double value = number.doubleValue();
    return switch (name) {
      case "exp" -> Double.valueOf(Math.exp(value));
      case "log" -> Double.valueOf(Math.log(value));
      case "log10" -> Double.valueOf(Math.log10(value));
      case "round" -> whole ? number : round(number);
      case "abs" -> whole ? (Number) Math.abs(number.longValue()) : (Number) Math.abs(value);
      default -> whole ? (Number) (-number.longValue()) : (Number) (-value);
    };
  }

  private static Long round(Number number) {
    return number instanceof Float single ? Math.round(single) : Math.round(number.doubleValue());
  }

  private static BigDecimal exact(String name, BigDecimal value) {
    int digits = Math.min(MAX_DIGITS, Math.max(MIN_DIGITS, value.precision()));
    MathContext precision = new MathContext(digits, RoundingMode.HALF_EVEN);
    return switch (name) {
      case "exp" -> BigDecimalMath.exp(exponent(value.round(precision)), precision);
      case "log" -> BigDecimalMath.log(Numbers.expandable(value.round(precision)), precision);
      case "log10" -> BigDecimalMath.log10(Numbers.expandable(value.round(precision)), precision);
      case "round" -> Numbers.expandable(value).setScale(0, RoundingMode.HALF_UP);
      case "abs" -> value.abs();
      default -> value.negate();
    };
  }

  private static BigDecimal exponent(BigDecimal value) {
    if (value.abs().compareTo(MAX_EXPONENT) > 0) {
      throw new ArithmeticException("the exponent is beyond " + MAX_EXPONENT);
    }
    return Numbers.expandable(value);
  }
}
