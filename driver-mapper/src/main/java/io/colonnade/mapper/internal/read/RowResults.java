package io.colonnade.mapper.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.driver.Page;
import io.colonnade.driver.Row;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Results with one object for each row. The blocking forms decode on the caller's thread. */
public class RowResults<T> implements Results<T> {
  private final Engine engine;
  private final RowQuery query;
  private final Decoder<T> decoder;

  public RowResults(Engine engine, RowQuery query, Decoder<T> decoder) {
    this.engine = engine;
    this.query = query;
    this.decoder = decoder;
  }

  @Override
  public List<T> list() {
    RowPage page = engine.block(query::start);
    List<T> all = decoder.all(page);
    for (page = next(page); page != null; page = next(page)) {
      all.addAll(decoder.all(page));
    }
    return all;
  }

  @Override
  public CompletableFuture<List<T>> listAsync() {
    return Calls.start(
        engine, decoder.runsUserCode(), () -> collect(query.start(), new ArrayList<>(0)));
  }

  private CompletableFuture<List<T>> collect(CompletableFuture<RowPage> answer, List<T> before) {
    Function<RowPage, CompletableFuture<List<T>>> step =
        page -> {
          List<T> all = decoder.all(page);
          if (!before.isEmpty()) {
            before.addAll(all);
            all = before;
          }
          return page.pagingState() == null ? completedFuture(all) : collect(page.fetchNext(), all);
        };
    return decoder.runsUserCode()
        ? answer.thenComposeAsync(step, engine.workers())
        : answer.thenCompose(step);
  }

  @Override
  public Stream<T> stream() {
    return Stream.iterate(engine.block(query::start), Objects::nonNull, this::next)
        .flatMap(page -> decoder.all(page).stream());
  }

  private @Nullable RowPage next(RowPage page) {
    return page.pagingState() == null ? null : engine.block(page::fetchNext);
  }

  @Override
  public Optional<T> first() {
    return engine.block(this::firstAsync);
  }

  @Override
  public CompletableFuture<Optional<T>> firstAsync() {
    return firstFrom(cursor -> pageAsync(1, cursor), null);
  }

  /** A page can be empty although more follow, when its rows stand for no object. */
  static <T> CompletableFuture<Optional<T>> firstFrom(
      Function<@Nullable String, CompletableFuture<Page<T>>> pages, @Nullable String cursor) {
    return pages
        .apply(cursor)
        .thenCompose(
            page ->
                page.items().isEmpty() && page.hasNext()
                    ? firstFrom(pages, page.next().orElseThrow())
                    : completedFuture(page.items().stream().findFirst()));
  }

  @Override
  public Page<T> page(int size, @Nullable String cursor) {
    return decode(engine.block(() -> query.page(size, cursor)));
  }

  @Override
  public CompletableFuture<Page<T>> pageAsync(int size, @Nullable String cursor) {
    return Calls.start(
        engine,
        decoder.runsUserCode(),
        () -> Calls.decode(engine, decoder, query.page(size, cursor), this::decode));
  }

  private Page<T> decode(Page<Row> rows) {
    List<T> items = new ArrayList<>(rows.items().size());
    for (Row row : rows.items()) {
      RowPage.Position position = (RowPage.Position) row;
      T item = decoder.read(position.page(), position.index());
      if (item != null) {
        items.add(item);
      }
    }
    return new Page<>(items, rows.next());
  }
}
