package io.colonnade.driver;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One page of a longer list.
 *
 * @param next a URL-safe cursor for the following page, present only if that page has an item. It
 *     is valid only for the query and values that it came from.
 */
public record Page<T>(List<T> items, Optional<String> next) {
  /** Copies the items. */
  public Page {
    items = List.copyOf(items);
  }

  /** Whether at least one item follows this page. */
  public boolean hasNext() {
    return next.isPresent();
  }

  /** The same page, with each item converted. */
  public <R> Page<R> map(Function<? super T, ? extends R> function) {
    return new Page<>(items.stream().<R>map(function).toList(), next);
  }
}
