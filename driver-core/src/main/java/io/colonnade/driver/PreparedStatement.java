package io.colonnade.driver;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A statement that the server has checked. Executing CQL with values prepares it too, so this is
 * for finding mistakes early and for learning a statement's types.
 *
 * @param variables the markers, in order
 * @param columns the columns of its result when it was prepared
 * @param idempotent whether the driver has found it safe to send twice
 */
public record PreparedStatement(
    String cql, List<ColumnInfo> variables, List<ColumnInfo> columns, boolean idempotent) {
  /** This statement with one value for each marker. */
  public Statement bind(@Nullable Object... values) {
    return Statement.of(cql, values);
  }

  /** This statement with values by the names of their markers. */
  public Statement bindNamed(Map<String, ? extends @Nullable Object> values) {
    return Statement.named(cql, values);
  }
}
