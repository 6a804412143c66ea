package io.colonnade.node.internal.cql.where;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.TokenRange;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The relations on {@code token(...)}: none, an equality, or up to one bound on each side. */
final class TokenBounds {
  private final @Nullable Bound lower;
  private final @Nullable Bound upper;

  record Bound(Comparison comparison, Term term) {
    long token(Inputs inputs) {
      byte[] value = term.evaluatePresent(inputs, "the token");
      if (value.length == 0) {
        throw invalid("The value for the token cannot be empty");
      }
      return Values.asLong(value);
    }
  }

  TokenBounds(List<Bound> bounds) {
    lower = only(bounds, bound -> bound.comparison().accepts(1));
    upper = only(bounds, bound -> bound.comparison().accepts(-1));
  }

  boolean isEmpty() {
    return lower == null && upper == null;
  }

  /** The lowest token as an upper bound means the end of the ring, as drivers' ranges expect. */
  TokenRange range(Inputs inputs) {
    long first = lower == null ? Long.MIN_VALUE : lower.token(inputs);
    long last = upper == null ? Long.MIN_VALUE : upper.token(inputs);
    if (lower != null && !lower.comparison().isInclusive()) {
      if (first == Long.MAX_VALUE) {
        return new TokenRange(1, 0);
      }
      first++;
    }
    if (upper == null || last == Long.MIN_VALUE) {
      return new TokenRange(first, Long.MAX_VALUE);
    }
    return new TokenRange(first, upper.comparison().isInclusive() ? last : last - 1);
  }

  /** Tests keys that are named as well. Here, bounds that cross wrap around the ring. */
  Predicate<PartitionKey> keyFilter(Inputs inputs) {
    Predicate<PartitionKey> above = test(lower, inputs);
    Predicate<PartitionKey> below = test(upper, inputs);
    boolean wraps = lower != null && upper != null && lower.token(inputs) > upper.token(inputs);
    return wraps ? above.or(below) : above.and(below);
  }

  private static Predicate<PartitionKey> test(@Nullable Bound bound, Inputs inputs) {
    if (bound == null) {
      return key -> true;
    }
    long token = bound.token(inputs);
    return key -> bound.comparison().accepts(Long.compare(key.token(), token));
  }

  private static @Nullable Bound only(List<Bound> bounds, Predicate<Bound> side) {
    List<Bound> found = bounds.stream().filter(side.or(b -> !b.comparison().isRange())).toList();
    if (found.size() > 1) {
      throw invalid("The token takes one =, or at most one bound on each side");
    }
    return found.isEmpty() ? null : found.get(0);
  }
}
