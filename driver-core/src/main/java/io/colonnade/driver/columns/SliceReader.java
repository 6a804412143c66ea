package io.colonnade.driver.columns;

import io.colonnade.driver.internal.lane.RowPage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One pass over a slice, a page at a time, until the rows or the limit run out. */
final class SliceReader<T> {
  private final Assembler<T> assembler;
  private int remaining;

  SliceReader(Assembler<T> assembler, int limit) {
    this.assembler = assembler;
    this.remaining = limit;
  }

  /** The items that this page completes. */
  List<T> items(RowPage page) {
    List<T> items = new ArrayList<>(Math.min(remaining, page.rowCount()));
    for (int row = 0; row < page.rowCount() && items.size() < remaining; row++) {
      T item = assembler.accept(page, row);
      if (item != null) {
        items.add(item);
      }
    }
    T last = items.size() < remaining && !page.hasMorePages() ? assembler.finish() : null;
    if (last != null) {
      items.add(last);
    }
    remaining -= items.size();
    return items;
  }

  boolean continuesAfter(RowPage page) {
    return remaining > 0 && page.hasMorePages();
  }

  /** Adds the items of this page and all that follow. */
  CompletableFuture<List<T>> addAll(RowPage page, List<T> into) {
    into.addAll(items(page));
    return continuesAfter(page)
        ? page.fetchNext().thenCompose(next -> addAll(next, into))
        : CompletableFuture.completedFuture(into);
  }
}
