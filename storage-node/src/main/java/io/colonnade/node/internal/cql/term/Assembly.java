package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Terms that put one value together from the values of other terms. */
public final class Assembly {
  /** A short statement can name one large value many times. */
  private static final int MAX_BYTES = 64 << 20;

  private Assembly() {}

  /** If every part is fixed, so is the whole, and any error in it shows at once. */
  static Term of(List<Term> parts, String subject, Function<byte[] @Nullable [], byte[]> join) {
    byte[] @Nullable [] fixed = new byte[parts.size()][];
    for (int i = 0; i < fixed.length; i++) {
      if (!(parts.get(i) instanceof Term.Fixed part)) {
        return inputs -> join.apply(evaluate(parts, subject, inputs));
      }
      fixed[i] = part.value();
    }
    return new Term.Fixed(join.apply(fixed));
  }

  /** The value of each part, none of which may be unset. */
  public static byte[] @Nullable [] evaluate(List<Term> parts, String subject, Inputs inputs) {
    byte[] @Nullable [] values = new byte[parts.size()][];
    long bytes = 0;
    for (int i = 0; i < values.length; i++) {
      byte[] value = parts.get(i).evaluateSet(inputs, subject);
      values[i] = value;
      bytes += value == null ? 0 : value.length;
      if (bytes > MAX_BYTES) {
        throw invalid("The parts of one value are over " + (MAX_BYTES >> 20) + " MiB in all");
      }
    }
    return values;
  }
}
