package io.colonnade.node.internal.cql.function;

import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.types.CqlType;
import org.jspecify.annotations.Nullable;

/** What the choice of an overload needs to know about an argument. */
public interface Argument {
  /** How well the argument would serve as a value of this type. */
  Fit fit(CqlType wanted);

  /** The type that the argument has, or would take if left to itself; null if nothing says. */
  @Nullable CqlType likelyType();

  /** The start of its text, for errors. */
  String label();

  /** The number of elements if it is a selector in square brackets, and otherwise -1. */
  default int bracketedSize() {
    return -1;
  }
}
