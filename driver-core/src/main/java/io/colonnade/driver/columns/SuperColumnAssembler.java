package io.colonnade.driver.columns;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.internal.lane.RowPage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers neighbouring rows with one super column name. Each read needs one of its own. */
final class SuperColumnAssembler<S, N, V> implements Assembler<SuperColumn<S, N, V>> {
  private final Field<S> superNames;
  private final ColumnReader<N, V> reader;
  private final boolean reversed;
  private final List<Column<N, V>> open = new ArrayList<>();
  private byte[] openName = {};

  SuperColumnAssembler(Field<S> superNames, ColumnReader<N, V> reader, boolean reversed) {
    this.superNames = superNames;
    this.reader = reader;
    this.reversed = reversed;
  }

  @Override
  public @Nullable SuperColumn<S, N, V> accept(RowPage page, int row) {
    Column<N, V> column = reader.accept(page, row);
    if (column == null) {
      return null;
    }
    byte[] name = requireNonNull(page.copy(row, 0));
    boolean continues = open.isEmpty() || superNames.type().compare(name, openName) == 0;
    SuperColumn<S, N, V> whole = continues ? null : finish();
    openName = name;
    open.add(column);
    return whole;
  }

  @Override
  public @Nullable SuperColumn<S, N, V> finish() {
    if (open.isEmpty()) {
      return null;
    }
    if (reversed) {
      Collections.reverse(open);
    }
    SuperColumn<S, N, V> whole = new SuperColumn<>(superNames.codec().decode(openName), open);
    open.clear();
    return whole;
  }
}
