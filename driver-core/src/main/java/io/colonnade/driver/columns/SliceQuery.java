package io.colonnade.driver.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.driver.Options;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.RowPage;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The requests for a range of the names directly under a path. */
record SliceQuery(FamilyTable table, Options options, byte[][] path, Range range) {
  /** A guess, which only sets how much one request fetches for a slice with a limit. */
  private static final int COLUMNS_PER_SUPER_COLUMN = 16;

  SliceQuery with(Range other) {
    return new SliceQuery(table, options, path, other);
  }

  /**
   * The first page of rows. The limit counts items and not rows, so it shapes the page size, and
   * the reader stops when it has enough.
   */
  CompletableFuture<RowPage> firstPage() {
    long expectedRows =
        ofSuperColumns() ? (range.limit() + 1L) * COLUMNS_PER_SUPER_COLUMN : range.limit();
    PageSize usual = options.pageSize();
    Options sized =
        usual != null && expectedRows < usual.rows()
            ? options.with(PageSize.of((int) expectedRows))
            : options;
    return table.send(bind(table.everything(), order()), sized, Function.identity());
  }

  CompletableFuture<Long> count() {
    if (range.limit() == Range.UNLIMITED && !ofSuperColumns()) {
      return table.send(bind("count(value)", ""), options, page -> page.row(0).getLong(0));
    }
    Binder names =
        bind(name(), " GROUP BY " + FamilyTable.pathColumns(0, path.length + 1) + " LIMIT ?");
    names.addInt(range.limit());
    return table.send(names, options, Function.identity()).thenCompose(page -> countRows(page, 0));
  }

  private static CompletableFuture<Long> countRows(RowPage page, long before) {
    long total = before + page.rowCount();
    return page.hasMorePages()
        ? page.fetchNext().thenCompose(next -> countRows(next, total))
        : CompletableFuture.completedFuture(total);
  }

  /** Bytes that differ between any two slices, to tie a cursor to this one. */
  byte[] identity() {
    Binder values = bind(table.everything(), order());
    values.addInt(range.limit());
    values.addBytes(values.query().cql().getBytes(UTF_8));
    return values.toByteArray();
  }

  private Binder bind(String selection, String tail) {
    Range.Bound low = range.low();
    Range.Bound high = range.high();
    String bounds =
        (low == null ? "" : " AND " + name() + (low.included() ? " >= ?" : " > ?"))
            + (high == null ? "" : " AND " + name() + (high.included() ? " <= ?" : " < ?"));
    Binder values = FamilyTable.bind(table.select(selection, path.length, bounds + tail), path);
    if (low != null) {
      values.addBytes(low.name());
    }
    if (high != null) {
      values.addBytes(high.name());
    }
    return values;
  }

  private String order() {
    return range.reversed() ? " ORDER BY column1 DESC" : "";
  }

  private String name() {
    return FamilyTable.column(path.length);
  }

  private boolean ofSuperColumns() {
    return path.length + 1 < table.fullPath();
  }
}
