package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.function.Argument;
import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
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

  /** Writes its text, as a result column would be named after it. */
  void spell(Label label);

  @Override
  default String label() {
    return Label.brief(this);
  }

  /** Checks the expression against its place, and declares its markers. */
  Term compile(Receiver receiver);

  /** Whether it is a bind marker, with or without a hint. */
  default boolean isMarker() {
    return false;
  }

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
    return new Selector(
        Label.full(this), type, compile(new Receiver(SELECTION, type)), null, isMonotonic());
  }

  default CqlException untyped() {
    return invalid(
        "Cannot tell the type of " + label() + " in the selection. Give it a hint, as in (int) 1");
  }

  default void requireFit(Receiver receiver) {
    if (!fit(receiver.type()).fits()) {
      throw receiver.refuse(this);
    }
  }
}
