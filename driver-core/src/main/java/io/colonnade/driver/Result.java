package io.colonnade.driver;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The answer to a statement: one page of rows, and the way to the rest.
 *
 * <p>Iterating fetches further pages as they are needed, and so blocks. It holds only this page and
 * the one being read. A result is immutable, and each iteration starts from its first row.
 */
public interface Result extends Iterable<Row> {
  /** The columns of each row. There are none for a plain write. */
  List<ColumnInfo> columns();

  /** The rows that have arrived with this page. It may be empty although more pages follow. */
  List<Row> currentPage();

  /** Whether the server may have rows after this page. */
  boolean hasMorePages();

  /**
   * Fetches the next page without blocking.
   *
   * @throws IllegalStateException if there is none
   */
  CompletableFuture<Result> nextPageAsync();

  /**
   * Whether a conditional write's condition held; if not, the first row shows the current values.
   * True for every other statement.
   */
  boolean wasApplied();

  /** How this page was served. */
  ExecutionInfo info();

  /** The first row, if there is one. */
  default Optional<Row> first() {
    Iterator<Row> rows = iterator();
    return rows.hasNext() ? Optional.of(rows.next()) : Optional.empty();
  }

  /** Every row of every page, in memory at once. */
  default List<Row> all() {
    return hasMorePages() ? stream().toList() : currentPage();
  }

  /** The rows of every page, fetched as the stream is read. */
  default Stream<Row> stream() {
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED | Spliterator.NONNULL),
        false);
  }
}
