package io.colonnade.driver.columns;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

/**
 * Reads a slice of each of several rows. Each goes to its own replica, a bounded number at once.
 */
final class MultiGet<K, T> {
  private static final int CONCURRENCY = 32;

  private final List<K> keys;
  private final List<Slice<?, T>> slices;
  private final AtomicReferenceArray<List<T>> found;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger missing;
  private final CompletableFuture<Map<K, List<T>>> result = new CompletableFuture<>();

  private MultiGet(List<K> keys, Function<K, Slice<?, T>> slicer) {
    this.keys = keys;
    this.slices = keys.stream().map(slicer).toList();
    this.found = new AtomicReferenceArray<>(keys.size());
    this.missing = new AtomicInteger(keys.size());
  }

  static <K, T> CompletableFuture<Map<K, List<T>>> start(
      Collection<? extends K> keys, Function<K, Slice<?, T>> slicer) {
    if (keys.isEmpty()) {
      return CompletableFuture.completedFuture(Map.of());
    }
    MultiGet<K, T> get = new MultiGet<>(new ArrayList<K>(keys), slicer);
    for (int i = 0; i < CONCURRENCY; i++) {
      get.readNext();
    }
    return get.result;
  }

  private void readNext() {
    int index = next.getAndIncrement();
    if (index < keys.size() && !result.isDone()) {
      slices
          .get(index)
          .listAsync()
          .thenAccept(items -> accept(index, items))
          .exceptionally(
              failure -> {
                result.completeExceptionally(failure);
                return null;
              });
    }
  }

  private void accept(int index, List<T> items) {
    found.set(index, items);
    if (missing.decrementAndGet() > 0) {
      readNext();
      return;
    }
    Map<K, List<T>> rows = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      rows.put(keys.get(i), found.get(i));
    }
    result.complete(Collections.unmodifiableMap(rows));
  }
}
