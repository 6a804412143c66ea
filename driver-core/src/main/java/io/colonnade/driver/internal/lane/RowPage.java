package io.colonnade.driver.internal.lane;

import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.internal.codec.CellCodec;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A result, read as the bytes that arrived. Rows and columns count from 0, within this page. */
public interface RowPage extends Result {
  /** A row of the API, as a place in its page. */
  interface Position extends Row {
    RowPage page();

    int index();
  }

  /**
   * The columns. One prepared statement gives the same object for as long as they do not change.
   */
  RowLayout layout();

  int rowCount();

  /** The response. Do not change it. */
  byte[] bytes();

  /** Where a cell's value starts in {@link #bytes}. */
  int offset(int row, int column);

  /** The length of a cell's value, which is negative for null. */
  int length(int row, int column);

  /** Decodes a cell. A failure names the column. */
  <T> @Nullable T get(int row, int column, CellCodec<T> codec);

  /** A copy of a cell's value. */
  default byte @Nullable [] copy(int row, int column) {
    int length = length(row, column);
    int offset = offset(row, column);
    return length < 0 ? null : Arrays.copyOfRange(bytes(), offset, offset + length);
  }

  /** The row as the API shows it. Every row of the API is a {@link Position}. */
  Position row(int row);

  /** Where the next page starts, or null if this is the last. */
  byte @Nullable [] pagingState();

  /** As {@link #nextPageAsync}. */
  CompletableFuture<RowPage> fetchNext();
}
