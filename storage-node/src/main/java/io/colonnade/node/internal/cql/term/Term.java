package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.protocol.message.QueryOptions;
import org.jspecify.annotations.Nullable;

/** A compiled expression. */
@FunctionalInterface
public interface Term {
  /** Returns a valid value, null, or for a bare marker possibly {@link QueryOptions#UNSET}. */
  byte @Nullable [] evaluate(Inputs inputs);

  /** Like {@link #evaluate}, where leaving the value unset has no meaning. */
  default byte @Nullable [] evaluateSet(Inputs inputs, String subject) {
    byte[] value = evaluate(inputs);
    if (value == QueryOptions.UNSET) {
      throw invalid("The value for " + subject + " cannot be left unset");
    }
    return value;
  }

  /** Like {@link #evaluate}, where neither null nor unset has a meaning. */
  default byte[] evaluatePresent(Inputs inputs, String subject) {
    byte[] value = evaluateSet(inputs, subject);
    if (value == null) {
      throw invalid("The value for " + subject + " cannot be null");
    }
    return value;
  }

  /** A value that is known when the statement is prepared. */
  record Fixed(byte @Nullable [] value) implements Term {
    @Override
    public byte @Nullable [] evaluate(Inputs inputs) {
      return value;
    }
  }
}
