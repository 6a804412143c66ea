package io.colonnade.driver.columns;

import io.colonnade.driver.internal.lane.RowPage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads columns from rows that have a name, a value and a write time from {@code offset} on. */
record ColumnReader<N, V>(Field<N> name, Field<V> value, int offset)
    implements Assembler<Column<N, V>> {

  /** A row that CQL has left without a value is no column. */
  @Override
  public @Nullable Column<N, V> accept(RowPage page, int row) {
    V found = page.get(row, offset + 1, value.codec());
    return found == null
        ? null
        : new Column<>(name.read(page, row, offset), found, page.row(row).getLong(offset + 2));
  }

  @Override
  public @Nullable Column<N, V> finish() {
    return null;
  }

  Slice.Items<N, Column<N, V>> items() {
    return new Slice.Items<>(name, Column::name, range -> this);
  }

  Optional<Column<N, V>> first(RowPage page) {
    return page.rowCount() == 0 ? Optional.empty() : Optional.ofNullable(accept(page, 0));
  }
}
