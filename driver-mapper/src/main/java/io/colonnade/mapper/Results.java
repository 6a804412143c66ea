package io.colonnade.mapper;

import io.colonnade.driver.Page;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query that has not run yet. It is immutable, and each method runs it anew.
 *
 * @param <T> what each row is mapped to
 */
public interface Results<T> {
  /** Every result, in memory at once. */
  List<T> list();

  /** As {@link #list}. */
  CompletableFuture<List<T>> listAsync();

  /** The results, fetched a page at a time as the stream is read. */
  Stream<T> stream();

  /** The first result, if there is one. */
  Optional<T> first();

  /** As {@link #first}. */
  CompletableFuture<Optional<T>> firstAsync();

  /**
   * At most {@code size} results, and a cursor if more follow. The size counts rows, so a page can
   * be short or empty before the last: a joined entity may have many, and a null value is left out.
   *
   * @param cursor the {@link Page#next} of the page before, or null for the first
   */
  Page<T> page(int size, @Nullable String cursor);

  /** As {@link #page}. */
  CompletableFuture<Page<T>> pageAsync(int size, @Nullable String cursor);
}
