package io.colonnade.node.internal.cql.term;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Terms that put one value together from the values of other terms. */
final class Assembly {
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

  static byte[] @Nullable [] evaluate(List<Term> parts, String subject, Inputs inputs) {
    byte[] @Nullable [] values = new byte[parts.size()][];
    for (int i = 0; i < values.length; i++) {
      values[i] = parts.get(i).evaluateSet(inputs, subject);
    }
    return values;
  }
}
