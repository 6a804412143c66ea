package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DOUBLE;
import static io.colonnade.protocol.types.NativeType.DURATION;
import static io.colonnade.protocol.types.NativeType.FLOAT;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.SMALLINT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.TINYINT;
import static io.colonnade.protocol.types.NativeType.VARINT;

import com.google.common.primitives.Bytes;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.protocol.types.NativeType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arithmetic on numbers, on times with durations, and the joining of strings. */
public enum Operator {
  ADD("+", "_add"),
  SUBTRACT("-", "_substract"),
  MULTIPLY("*", "_multiply"),
  DIVIDE("/", "_divide"),
  MODULO("%", "_modulo");

  private static final MathContext DECIMAL_PRECISION = new MathContext(Numbers.MAX_DIGITS);
  private static final int QUOTIENT_DIGITS = 32;
  private static final int MAX_QUOTIENT_SCALE = 1_000;

  private final String symbol;
  private final String functionName;

  Operator(String symbol, String functionName) {
    this.symbol = symbol;
    this.functionName = functionName;
  }

  public static Operator ofSymbol(String symbol) {
    return Stream.of(values()).filter(o -> o.symbol.equals(symbol)).findAny().orElseThrow();
  }

  public static @Nullable Operator named(String functionName) {
    for (Operator operator : values()) {
      if (operator.functionName.equals(functionName)) {
        return operator;
      }
    }
    return null;
  }

  public String symbol() {
    return symbol;
  }

  /** The name that errors on the wire carry, spelt as Cassandra spells it. */
  public String functionName() {
    return functionName;
  }

  List<Signature> overloads() {
    List<Signature> overloads = new ArrayList<>();
    for (NativeType left : Numbers.TYPES) {
      Numbers.TYPES.forEach(right -> overloads.add(numeric(left, right)));
    }
    if (this == ADD || this == SUBTRACT) {
      overloads.add(temporal(TIMESTAMP));
      overloads.add(temporal(DATE));
    }
    if (this == ADD) {
      for (NativeType left : List.of(ASCII, TEXT)) {
        overloads.add(concatenation(left, ASCII));
        overloads.add(concatenation(left, TEXT));
      }
    }
    return overloads;
  }

  /** Applies the operator to two numbers, in the arithmetic of the result's type. */
  public byte[] apply(NativeType result, Number left, Number right) {
    Number value =
        switch (result) {
          case DECIMAL -> apply(operand(left), operand(right));
          case VARINT -> apply(Numbers.toInteger(left), Numbers.toInteger(right));
          case DOUBLE -> Double.valueOf(apply(left.doubleValue(), right.doubleValue()));
          // A double holds enough digits that rounding its result to a float rounds only once.
          case FLOAT -> Double.valueOf(apply((double) left.floatValue(), right.floatValue()));
          default -> Long.valueOf(applyWhole(left.longValue(), right.longValue()));
        };
    return Numbers.encode(result, value);
  }

  private Signature numeric(NativeType left, NativeType right) {
    NativeType result = resultType(left, right);
    return Signature.strict(
        functionName,
        List.of(left, right),
        result,
        args -> apply(result, Numbers.decode(left, args[0]), Numbers.decode(right, args[1])));
  }

  private Signature temporal(NativeType type) {
    return Signature.strict(
        functionName,
        List.of(type, DURATION),
        type,
        args -> TimeFunctions.shift(type, args[0], args[1], this == ADD ? 1 : -1));
  }

  private Signature concatenation(NativeType left, NativeType right) {
    return Signature.strict(
        functionName, List.of(left, right), left == ASCII ? right : TEXT, Bytes::concat);
  }

  /** The narrowest type as wide as both, which has a fraction if either has. */
  private static NativeType resultType(NativeType left, NativeType right) {
    int width = Math.max(width(left), width(right));
    boolean fractional = isFractional(left) || isFractional(right);
    return switch (width) {
      case 1 -> TINYINT;
      case 2 -> SMALLINT;
      case 4 -> fractional ? FLOAT : INT;
      case 8 -> fractional ? DOUBLE : BIGINT;
      default -> fractional ? DECIMAL : VARINT;
    };
  }

  private static int width(NativeType type) {
    return type.width() < 0 ? Integer.MAX_VALUE : type.width();
  }

  private static boolean isFractional(NativeType type) {
    return type == FLOAT || type == DOUBLE || type == DECIMAL;
  }

  /** Cassandra widens through a double, which shows in the scale: 1 becomes 1.0. */
  private static BigDecimal operand(Number number) {
    boolean losesDigits = number instanceof Long whole && (long) whole.doubleValue() != whole;
    return number instanceof BigDecimal || number instanceof BigInteger || losesDigits
        ? Numbers.toDecimal(number)
        : Numbers.toDecimal(number.doubleValue());
  }

  private long applyWhole(long left, long right) {
    return switch (this) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case MODULO -> left % right;
    };
  }

  private double apply(double left, double right) {
    return switch (this) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case MODULO -> left % right;
    };
  }

  private BigInteger apply(BigInteger left, BigInteger right) {
    return switch (this) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case DIVIDE -> left.divide(right);
      case MODULO -> left.remainder(right);
    };
  }

  private BigDecimal apply(BigDecimal left, BigDecimal right) {
    return switch (this) {
      case ADD -> left.add(right, DECIMAL_PRECISION);
      case SUBTRACT -> left.subtract(right, DECIMAL_PRECISION);
      case MULTIPLY -> left.multiply(right, DECIMAL_PRECISION);
      case DIVIDE -> divide(Numbers.expandable(left), Numbers.expandable(right));
      case MODULO -> Numbers.expandable(left).remainder(Numbers.expandable(right));
    };
  }

  /** Keeps at least 32 significant digits and 32 places, and no fewer places than an operand. */
  private static BigDecimal divide(BigDecimal left, BigDecimal right) {
    int wholeDigits = (left.precision() - left.scale()) - (right.precision() - right.scale());
    int scale =
        Math.max(QUOTIENT_DIGITS - Math.min(wholeDigits, 0), Math.max(left.scale(), right.scale()));
    return withoutTrailingZeros(
        left.divide(right, Math.min(scale, MAX_QUOTIENT_SCALE), RoundingMode.HALF_UP));
  }

  /** The JDK's method takes off one zero at a time, which is quadratic. */
  private static BigDecimal withoutTrailingZeros(BigDecimal value) {
    if (value.signum() == 0) {
      return BigDecimal.ZERO;
    }
    BigInteger digits = value.unscaledValue();
    int scale = value.scale();
    for (int zeros = Integer.highestOneBit(digits.getLowestSetBit()); zeros > 0; zeros /= 2) {
      BigInteger[] division = digits.divideAndRemainder(BigInteger.TEN.pow(zeros));
      if (division[1].signum() == 0) {
        digits = division[0];
        scale -= zeros;
      }
    }
    return new BigDecimal(digits, scale);
  }
}
