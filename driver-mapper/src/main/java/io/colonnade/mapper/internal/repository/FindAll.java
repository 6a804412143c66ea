package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.mapper.internal.read.Calls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads many keys, a bounded number at a time, and keeps their order. */
final class FindAll<T> {
  private static final int PARALLEL_READS = 128;

  private final List<byte[]> keys;
  private final Function<byte[], CompletableFuture<Optional<T>>> find;
  private final List<Optional<T>> found;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger outstanding;
  private final CompletableFuture<List<T>> result = new CompletableFuture<>();

  private FindAll(List<byte[]> keys, Function<byte[], CompletableFuture<Optional<T>>> find) {
    this.keys = keys;
    this.find = find;
    this.found = new ArrayList<>(Collections.nCopies(keys.size(), Optional.empty()));
    this.outstanding = new AtomicInteger(keys.size());
  }

  static <T> CompletableFuture<List<T>> start(
      List<byte[]> keys, Function<byte[], CompletableFuture<Optional<T>>> find) {
    if (keys.isEmpty()) {
      return completedFuture(new ArrayList<>());
    }
    FindAll<T> all = new FindAll<>(keys, find);
    for (int i = 0; i < Math.min(PARALLEL_READS, keys.size()); i++) {
      all.readNext();
    }
    return all.result;
  }

  /**
   * Each slot of the list has one writer, and the counter publishes them all to the last to finish.
   */
  private void readNext() {
    int index = next.getAndIncrement();
    if (index >= keys.size() || result.isDone()) {
      return;
    }
    find.apply(keys.get(index))
        .whenComplete(
            (entity, failure) -> {
              if (failure != null) {
                result.completeExceptionally(Calls.cause(failure));
                return;
              }
              found.set(index, entity);
              if (outstanding.decrementAndGet() == 0) {
                result.complete(
                    found.stream()
                        .flatMap(Optional::stream)
                        .collect(Collectors.toCollection(ArrayList::new)));
              } else {
                readNext();
              }
            });
  }
}
