package io.colonnade.driver.columns;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.colonnade.driver.Page;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A range of the columns or super columns of one row, in order of name. It is immutable, and sends
 * nothing until it is listed, streamed, paged or counted.
 *
 * @param <N> the type of the names
 * @param <T> {@link Column} or {@link SuperColumn}
 */
public final class Slice<N, T> {
  /** What a slice is made of. */
  record Items<N, T>(
      Field<N> names, Function<T, N> nameOf, Function<Range, Assembler<T>> assemblers) {}

  private final SliceQuery query;
  private final Items<N, T> items;

  Slice(SliceQuery query, Items<N, T> items) {
    this.query = query;
    this.items = items;
  }

  /** Sets the lowest name, which is included. It is the low end of a reversed slice too. */
  public Slice<N, T> from(N name) {
    // A time that is cut down to milliseconds would otherwise take in a column from before it.
    return with(query.range().withLow(bound(name, !items.names().losesDigits(name))));
  }

  /** Keeps only the names above this one. */
  public Slice<N, T> after(N name) {
    return with(query.range().withLow(bound(name, false)));
  }

  /** Sets the highest name, which is included. */
  public Slice<N, T> to(N name) {
    return with(query.range().withHigh(bound(name, true)));
  }

  /** Keeps only the names below this one. */
  public Slice<N, T> before(N name) {
    return with(query.range().withHigh(bound(name, items.names().losesDigits(name))));
  }

  /** The same names, in the opposite order. */
  public Slice<N, T> reversed() {
    return with(query.range().flipped());
  }

  /** Stops after this many items. A super column counts as one, and is never cut short. */
  public Slice<N, T> limit(int count) {
    return with(query.range().withLimit(positive(count, "limit")));
  }

  /** Reads every item into memory. */
  public List<T> list() {
    return engine().block(this::listAsync);
  }

  /** As {@link #list}. */
  public CompletableFuture<List<T>> listAsync() {
    return query.firstPage().thenCompose(page -> reader().addAll(page, new ArrayList<>()));
  }

  /** Reads the items as they are consumed, holding one page at a time. */
  public Stream<T> stream() {
    SliceReader<T> reader = reader();
    Iterator<Iterator<T>> pages =
        new AbstractIterator<>() {
          private @Nullable RowPage page;

          @Override
          protected @Nullable Iterator<T> computeNext() {
            if (page != null && !reader.continuesAfter(page)) {
              return endOfData();
            }
            page =
                page == null ? engine().block(query::firstPage) : engine().block(page::fetchNext);
            return reader.items(page).iterator();
          }
        };
    return Streams.stream(Iterators.concat(pages));
  }

  /** How many items there are. The server reads them all to know, but sends no value. */
  public long count() {
    return engine().block(this::countAsync);
  }

  /** As {@link #count}. */
  public CompletableFuture<Long> countAsync() {
    return query.count();
  }

  /**
   * Reads one page, for an application that hands pages to its own clients.
   *
   * @param cursor the {@link Page#next} of the page before, or null for the first
   * @throws io.colonnade.driver.InvalidQueryException if the cursor was altered, or belongs to
   *     another slice
   */
  public Page<T> page(int size, @Nullable String cursor) {
    return engine().block(() -> pageAsync(size, cursor));
  }

  /** As {@link #page}. */
  public CompletableFuture<Page<T>> pageAsync(int size, @Nullable String cursor) {
    positive(size, "page size");
    return CompletableFuture.completedFuture(query.range())
        .thenApply(whole -> cursor == null ? whole : rest(whole, cursor))
        .thenCompose(
            rest ->
                // One more than the page holds tells whether another page follows.
                with(rest.withLimit((int) Math.min(rest.limit(), size + 1L)))
                    .listAsync()
                    .thenApply(found -> toPage(found, size, rest.limit())));
  }

  private Page<T> toPage(List<T> found, int size, int limit) {
    if (found.size() <= size) {
      return new Page<>(found, Optional.empty());
    }
    byte[] lastName = items.names().encode(items.nameOf().apply(found.get(size - 1)));
    byte[] position =
        new WireWriter()
            .writeInt(limit == Range.UNLIMITED ? limit : limit - size)
            .writeRaw(lastName)
            .toByteArray();
    return new Page<>(
        found.subList(0, size), Optional.of(engine().sealCursor(query.identity(), position)));
  }

  private Range rest(Range whole, String cursor) {
    WireReader position = new WireReader(engine().openCursor(query.identity(), cursor));
    int limit = Math.max(1, Math.min(whole.limit(), position.readInt()));
    byte[] lastName = position.readRaw(position.remaining());
    return whole.withLimit(limit).past(lastName, items.names().type());
  }

  private Range.Bound bound(N name, boolean included) {
    return new Range.Bound(items.names().encode(name), included);
  }

  private Slice<N, T> with(Range range) {
    return new Slice<>(query.with(range), items);
  }

  private SliceReader<T> reader() {
    return new SliceReader<>(items.assemblers().apply(query.range()), query.range().limit());
  }

  private Engine engine() {
    return query.table().engine();
  }

  private static int positive(int count, String what) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "A " + what + " must be at least 1, but is " + count + ".");
    }
    return count;
  }
}
