package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.COUNTER;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DOUBLE;
import static io.colonnade.protocol.types.NativeType.FLOAT;

import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts, sums, averages and extremes. A sum or average has the type of its input. */
final class Aggregates {
  private Aggregates() {}

  static List<Signature> overloads(String name) {
    return switch (name) {
      case "count" -> List.of(Signature.aggregate(name, List.of(BLOB), BIGINT, Count::new));
      case "sum", "avg" ->
          Numbers.TYPES.stream()
              .map(type -> Signature.aggregate(name, List.of(type), type, () -> start(name, type)))
              .toList();
      default -> List.of(Signature.aggregate(Functions.COUNT_ROWS, List.of(), BIGINT, Count::new));
    };
  }

  static Signature extreme(Call call) {
    call.requireArguments(1, 1);
    CqlType type = call.typeOf(0, call.wanted());
    return Signature.aggregate(call.name(), List.of(type), type, () -> start(call.name(), type));
  }

  /** Starts a {@code min}, {@code max}, {@code sum} or {@code avg}. */
  static Accumulator start(String name, CqlType type) {
    if (name.equals("min") || name.equals("max")) {
      return new Extreme(type == COUNTER ? BIGINT : type, name.equals("max") ? 1 : -1);
    }
    NativeType number = (NativeType) type;
    boolean average = name.equals("avg");
    return switch (number) {
      case FLOAT, DOUBLE -> new FloatingTotal(number, average);
      case DECIMAL -> new DecimalTotal(average);
      default -> new WholeTotal(number, average);
    };
  }

  private static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(byte[] value) {
      count++;
    }

    @Override
    public byte[] result() {
      return Values.ofLong(count);
    }
  }

  private static final class Extreme implements Accumulator {
    private final CqlType type;
    private final int direction;
    private byte @Nullable [] best;

    Extreme(CqlType type, int direction) {
      this.type = type;
      this.direction = direction;
    }

    @Override
    public void add(byte[] value) {
      if (best == null || Integer.signum(type.compare(value, best)) == direction) {
        best = value;
      }
    }

    @Override
    public byte @Nullable [] result() {
      return best;
    }
  }

  /** A sum or an average. The empty value counts as no value. */
  private abstract static class Total implements Accumulator {
    private final NativeType type;
    final boolean average;
    long count;

    Total(NativeType type, boolean average) {
      this.type = type;
      this.average = average;
    }

    abstract void include(Number number);

    abstract Number total();

    @Override
    public void add(byte[] value) {
      if (value.length > 0) {
        count++;
        include(Numbers.decode(type, value));
      }
    }

    @Override
    public byte[] result() {
      return Numbers.encode(type, count == 0 ? BigInteger.ZERO : total());
    }
  }

  /** Adds exactly, so that an average never overflows. A sum wraps around in its type. */
  private static final class WholeTotal extends Total {
    private long small;
    private BigInteger large = BigInteger.ZERO;

    WholeTotal(NativeType type, boolean average) {
      super(type, average);
    }

    @Override
    void include(Number number) {
      long value = number.longValue();
      long sum = small + value;
      if (number instanceof BigInteger || ((small ^ sum) & (value ^ sum)) < 0) {
        large = large.add(Numbers.toInteger(number));
      } else {
        small = sum;
      }
    }

    @Override
    Number total() {
      BigInteger sum = large.add(BigInteger.valueOf(small));
      return average ? sum.divide(BigInteger.valueOf(count)) : sum;
    }
  }

  /** The average is a running one at the scale of its inputs, as it is in Cassandra. */
  private static final class DecimalTotal extends Total {
    private BigDecimal total = BigDecimal.ZERO;

    DecimalTotal(boolean average) {
      super(DECIMAL, average);
    }

    @Override
    void include(Number number) {
      BigDecimal value = Numbers.expandable((BigDecimal) number);
      total =
          total.add(
              average
                  ? value.subtract(total).divide(BigDecimal.valueOf(count), RoundingMode.HALF_EVEN)
                  : value);
    }

    @Override
    Number total() {
      return total;
    }
  }

  /** Kahan summation. An average whose sum outgrows a double goes on in decimal. */
  private static final class FloatingTotal extends Total {

    private double sum;
    private double error;
    private double plainSum;
    private @Nullable BigDecimal largeSum;

    FloatingTotal(NativeType type, boolean average) {
      super(type, average);
    }

    @Override
    void include(Number number) {
      double value = number.doubleValue();
      boolean overflows = Double.isFinite(sum) && Double.isInfinite(sum + value);
      if (average && Double.isFinite(value) && (largeSum != null || overflows)) {
        largeSum =
            (largeSum == null ? BigDecimal.valueOf(sum) : largeSum).add(BigDecimal.valueOf(value));
        return;
      }
      double corrected = value - error;
      double next = sum + corrected;
      error = (next - sum) - corrected;
      sum = next;
      plainSum += value;
    }

    @Override
    Number total() {
      if (!Double.isFinite(plainSum)) {
        return plainSum;
      }
      if (largeSum != null) {
        return largeSum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
      }
      return (sum + error) / (average ? count : 1);
    }
  }
}
