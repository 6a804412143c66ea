package io.colonnade.mapper.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.colonnade.driver.Page;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.mapper.Results;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Results whose rows only name joined entities. Each is then read whole by its key, since pages
 * could show it half old and half new.
 */
public record KeyedResults<T>(
    Engine engine,
    Results<List<Object>> keys,
    Function<List<List<Object>>, CompletableFuture<List<T>>> findAll)
    implements Results<T> {
  /** How many entities a stream reads at once. Each may be large. */
  private static final int STREAM_WINDOW = 16;

  @Override
  public List<T> list() {
    return engine.block(this::listAsync);
  }

  @Override
  public CompletableFuture<List<T>> listAsync() {
    return keys.listAsync().thenCompose(this::findEach);
  }

  @Override
  public Stream<T> stream() {
    Iterator<List<List<Object>>> windows =
        Iterators.partition(
            Iterators.filter(keys.stream().iterator(), new Changes()::test), STREAM_WINDOW);
    return Streams.stream(windows)
        .flatMap(window -> engine.block(() -> findAll.apply(window)).stream());
  }

  @Override
  public Optional<T> first() {
    return engine.block(this::firstAsync);
  }

  @Override
  public CompletableFuture<Optional<T>> firstAsync() {
    return RowResults.firstFrom(
        cursor -> keys.pageAsync(1, cursor).thenCompose(this::findPage), null);
  }

  @Override
  public Page<T> page(int size, @Nullable String cursor) {
    return engine.block(() -> pageAsync(size, cursor));
  }

  @Override
  public CompletableFuture<Page<T>> pageAsync(int size, @Nullable String cursor) {
    return keys.pageAsync(size, cursor)
        .thenCompose(this::withoutUnfinished)
        .thenCompose(this::findPage);
  }

  /** Leaves an entity whose rows go on past this page to the page on which they end. */
  private CompletableFuture<Page<List<Object>>> withoutUnfinished(Page<List<Object>> page) {
    if (!page.hasNext()) {
      return completedFuture(page);
    }
    return keys.pageAsync(1, page.next().orElseThrow())
        .thenApply(
            following ->
                new Page<>(
                    page.items().stream()
                        .filter(
                            key -> following.items().stream().noneMatch(next -> same(key, next)))
                        .toList(),
                    page.next()));
  }

  private static boolean same(List<Object> key, List<Object> other) {
    return Arrays.deepEquals(key.toArray(), other.toArray());
  }

  private CompletableFuture<Page<T>> findPage(Page<List<Object>> page) {
    return findEach(page.items()).thenApply(items -> new Page<>(items, page.next()));
  }

  private CompletableFuture<List<T>> findEach(List<List<Object>> rows) {
    return findAll.apply(rows.stream().filter(new Changes()).toList());
  }

  /**
   * Passes the first of each run of equal keys, since a query without DISTINCT names an entity once
   * per super column.
   */
  private static final class Changes implements Predicate<List<Object>> {
    private List<Object> last = List.of();

    @Override
    public boolean test(List<Object> key) {
      List<Object> before = last;
      last = key;
      return !same(before, key);
    }
  }
}
