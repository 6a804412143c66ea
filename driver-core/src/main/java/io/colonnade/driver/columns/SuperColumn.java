package io.colonnade.driver.columns;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A second key inside a row, with its own columns.
 *
 * @param columns in ascending order of name
 */
public record SuperColumn<S, N, V>(S name, List<Column<N, V>> columns) {
  /** Copies the columns. */
  public SuperColumn {
    columns = List.copyOf(columns);
  }

  /** The column of that name. */
  public Optional<Column<N, V>> column(N columnName) {
    return columns.stream()
        .filter(column -> Objects.deepEquals(column.name(), columnName))
        .findFirst();
  }

  /** The values by name, in the columns' order. */
  public Map<N, V> values() {
    Map<N, V> values = new LinkedHashMap<>();
    columns.forEach(column -> values.put(column.name(), column.value()));
    return Collections.unmodifiableMap(values);
  }
}
