package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.types.CqlType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column, or a field, element or slice of something, which may lead back to stored cells. */
interface Stored extends Expression {
  @Override
  CqlType exactType();

  /** The column that this is, or is a part of; null if it is a part of a computed value. */
  @Nullable Column root();

  /**
   * The cells behind the value, if it has a {@link #root}: one for each element or field if its
   * type is multi-cell, and otherwise the one that holds it. Only asked for if the value is not
   * null.
   */
  Function<Inputs, List<@Nullable Cell>> compileCells();

  static @Nullable Column rootOf(Expression whole) {
    return whole instanceof Stored stored ? stored.root() : null;
  }
}
