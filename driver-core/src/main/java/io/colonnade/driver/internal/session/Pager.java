package io.colonnade.driver.internal.session;

import io.colonnade.driver.Options;
import io.colonnade.driver.Page;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.driver.internal.lane.RowReader;
import io.colonnade.driver.internal.request.Bound;
import io.colonnade.driver.internal.request.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one page of exactly the size asked for. A server may send fewer rows and still have more,
 * and says that there may be more after a full last page, so this fills the page and then looks one
 * row ahead.
 */
final class Pager<T> {
  private final Runner runner;
  private final Cursors cursors;
  private final Bound query;
  private final Options options;
  private final int size;
  private final RowReader<T> reader;
  private final List<T> items = new ArrayList<>();
  private final CompletableFuture<Page<T>> result = new GuardedFuture<>();

  Pager(
      Runner runner, Cursors cursors, Bound query, Options options, int size, RowReader<T> reader) {
    if (size < 1) {
      throw new IllegalArgumentException("A page size must be at least 1, but is " + size + ".");
    }
    this.runner = runner;
    this.cursors = cursors;
    this.query = query;
    this.options = options;
    this.size = size;
    this.reader = reader;
  }

  CompletableFuture<Page<T>> fetch(@Nullable String cursor) {
    then(
        query.whenBound(options),
        bound -> fill(cursor == null ? null : cursors.open(query.identity(), cursor)));
    return result;
  }

  private void fill(byte @Nullable [] state) {
    then(
        request(state, size - items.size()),
        page -> {
          for (int row = 0; row < page.rowCount(); row++) {
            items.add(reader.read(page, row));
          }
          byte[] next = page.pagingState();
          if (next == null) {
            finish(null);
          } else if (items.size() < size) {
            fill(next);
          } else {
            lookAhead(next);
          }
        });
  }

  private void lookAhead(byte[] state) {
    then(
        request(state, 1),
        page -> {
          byte[] next = page.pagingState();
          if (page.rowCount() == 0 && next != null) {
            lookAhead(next);
          } else {
            finish(page.rowCount() > 0 ? state : null);
          }
        });
  }

  private void finish(byte @Nullable [] next) {
    result.complete(
        new Page<>(
            items, Optional.ofNullable(next).map(state -> cursors.seal(query.identity(), state))));
  }

  private CompletableFuture<RowPage> request(byte @Nullable [] state, int rows) {
    return runner.submit(query.copy(), options.with(PageSize.of(rows)), state, page -> page);
  }

  private <V> void then(CompletableFuture<V> step, Consumer<V> action) {
    result.whenComplete((page, failure) -> step.cancel(false));
    step.thenAccept(action)
        .exceptionally(
            failure -> {
              result.completeExceptionally(GuardedFuture.unwrap(failure));
              return null;
            });
  }
}
