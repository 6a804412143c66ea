package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.util.stream.Collectors.joining;

import io.colonnade.node.internal.cql.function.Argument;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression whose type may still depend on its place. */
interface Expression extends Argument {
  /** The name of every marker in a selection. */
  String SELECTION = "[selection]";

  /** The type that it has wherever it stands, or null if its place decides. */
  default @Nullable CqlType exactType() {
    return null;
  }

  @Override
  default @Nullable CqlType likelyType() {
    return exactType();
  }

  @Override
  default Fit fit(CqlType wanted) {
    CqlType type = exactType();
    return type == null ? Fit.NONE : Fit.of(type, wanted);
  }

  /** Checks the expression against its place, and declares its markers. */
  Term compile(Receiver receiver);

  /** See {@link Selector#monotonic}. */
  default boolean isMonotonic() {
    return false;
  }

  /** Compiles it as a selector, where no place gives it a type. */
  default Selector select() {
    CqlType type = exactType();
    if (type == null) {
      throw untyped();
    }
    return new Selector(label(), type, compile(new Receiver(SELECTION, type)), null, isMonotonic());
  }

  default CqlException untyped() {
    return invalid(
        "Cannot tell the type of "
            + Syntax.abbreviate(label())
            + " in the selection. Give it a hint, as in (int) 1");
  }

  default void requireFit(Receiver receiver) {
    if (!fit(receiver.type()).fits()) {
      throw receiver.refuse(this);
    }
  }

  static String labels(List<Expression> expressions, String open, String close) {
    return expressions.stream().map(Expression::label).collect(joining(", ", open, close));
  }
}
