package io.colonnade.cli.transfer;

import io.colonnade.driver.PageSize;
import io.colonnade.driver.Session;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowPage;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a query one page ahead of its caller. Servers page by rows, which may be of ten bytes or of
 * megabytes, so it sizes each page after the one before.
 */
final class PageReader {
  private static final int FIRST_ROWS = 16;
  private static final int MAX_ROWS = 2000;
  private static final int GROWTH = 4;
  private static final long WANTED_BYTES = 4 << 20;

  private final Session session;
  private final Engine engine;
  private final Binder query;
  private int rows = FIRST_ROWS;
  private @Nullable CompletableFuture<RowPage> pending;

  PageReader(Session session, String cql) {
    this.session = session;
    this.engine = Engine.of(session);
    this.query = engine.query(cql).binder();
    this.pending = fetch(null);
  }

  /** Returns null after the last page. There is always a first. */
  @Nullable RowPage next() {
    CompletableFuture<RowPage> arriving = pending;
    if (arriving == null) {
      return null;
    }
    RowPage page = engine.block(() -> arriving);
    long fitting = WANTED_BYTES * Math.max(1, page.rowCount()) / page.bytes().length;
    rows = (int) Math.max(1, Math.min(fitting, Math.min(MAX_ROWS, rows * GROWTH)));
    pending = page.hasMorePages() ? fetch(page.pagingState()) : null;
    return page;
  }

  private CompletableFuture<RowPage> fetch(byte @Nullable [] pagingState) {
    return engine.resume(
        query, pagingState, session.options().with(PageSize.of(rows)), Function.identity());
  }
}
