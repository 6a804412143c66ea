package io.colonnade.driver.internal.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.ColumnSchema;
import io.colonnade.driver.Ring;
import io.colonnade.driver.Row;
import io.colonnade.driver.TableSchema;
import io.colonnade.driver.TokenRange;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.Identifiers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The pages of a scan. A few ranges are read at once, each one page ahead of the reader, so memory
 * stays constant. One thread reads it.
 */
final class RangeScan implements Iterator<RowPage> {
  private static final int RANGES_PER_NODE = 2;
  private static final int MAX_PARALLEL = 16;

  private final Iterator<TokenRange> ranges;
  private final Function<TokenRange, CompletableFuture<RowPage>> firstPage;
  private final int parallelism;
  private final Deque<CompletableFuture<RowPage>> underWay = new ArrayDeque<>();
  private @Nullable RowPage ready;

  private RangeScan(Ring ring, Function<TokenRange, CompletableFuture<RowPage>> firstPage) {
    // Neighbouring ranges can share their replicas, so a shuffle spreads the load.
    List<TokenRange> shuffled = new ArrayList<>(ring.ranges());
    Collections.shuffle(shuffled);
    this.ranges = shuffled.iterator();
    this.firstPage = firstPage;
    this.parallelism = Math.min(MAX_PARALLEL, RANGES_PER_NODE * (ring.nodes().size() + 1));
  }

  static Stream<RowPage> stream(
      Ring ring, Function<TokenRange, CompletableFuture<RowPage>> firstPage) {
    RangeScan scan = new RangeScan(ring, firstPage);
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(scan, Spliterator.NONNULL), false)
        .onClose(scan::cancel);
  }

  static Stream<Row> rows(Stream<RowPage> pages) {
    return pages.flatMap(page -> page.currentPage().stream());
  }

  /** The query for one range of a table. */
  static String cql(TableSchema table, List<String> columns) {
    String token =
        "token(" + quoted(table.partitionKey().stream().map(ColumnSchema::name).toList()) + ")";
    return "SELECT "
        + (columns.isEmpty() ? "*" : quoted(columns))
        + " FROM "
        + Identifiers.quote(table.keyspace())
        + "."
        + Identifiers.quote(table.name())
        + " WHERE "
        + token
        + " > ? AND "
        + token
        + " <= ?";
  }

  private static String quoted(List<String> names) {
    return names.stream().map(Identifiers::quote).collect(Collectors.joining(", "));
  }

  @Override
  public boolean hasNext() {
    while (ready == null) {
      while (underWay.size() < parallelism && ranges.hasNext()) {
        underWay.add(Blocking.start(() -> firstPage.apply(ranges.next())));
      }
      if (underWay.isEmpty()) {
        return false;
      }
      // A failed page stays at the head, so that reading on cannot pass over its range.
      RowPage page = Blocking.call(underWay::element);
      underWay.remove();
      if (page.hasMorePages()) {
        underWay.add(Blocking.start(page::fetchNext));
      }
      ready = page.rowCount() > 0 ? page : null;
    }
    return true;
  }

  @Override
  public RowPage next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    RowPage page = requireNonNull(ready);
    ready = null;
    return page;
  }

  private void cancel() {
    underWay.forEach(page -> page.cancel(false));
  }
}
