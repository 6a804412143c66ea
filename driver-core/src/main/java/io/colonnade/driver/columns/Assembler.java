package io.colonnade.driver.columns;

import io.colonnade.driver.internal.lane.RowPage;
import org.jspecify.annotations.Nullable;

/** Turns the table's rows, one by one and across pages, into the items of a slice. */
interface Assembler<T> {
  /** Returns the item that is now known to be whole, if there is one. */
  @Nullable T accept(RowPage page, int row);

  /** Returns the item that the last row left open, if there is one. */
  @Nullable T finish();
}
