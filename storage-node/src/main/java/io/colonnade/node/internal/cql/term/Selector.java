package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.types.CqlType;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression over a row, with the name and type of the result column that it makes.
 *
 * @param column set if it is just that column
 * @param monotonic whether it never falls as the columns in it rise, so that it can form groups
 */
public record Selector(
    String name, CqlType type, Term term, @Nullable Column column, boolean monotonic) {
  public Selector named(String alias) {
    return new Selector(alias, type, term, column, monotonic);
  }
}
