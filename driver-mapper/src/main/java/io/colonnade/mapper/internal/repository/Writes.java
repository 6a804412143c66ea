package io.colonnade.mapper.internal.repository;

import io.colonnade.mapper.internal.write.Patch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;

/** The writes of a repository, which differ in every step between plain and versioned entities. */
sealed interface Writes<T> permits PlainWrites, VersionedWrites {
  CompletableFuture<T> save(Access access, T entity);

  CompletableFuture<T> insert(Access access, T entity);

  CompletableFuture<Boolean> insertIfAbsent(Access access, T entity);

  CompletableFuture<T> update(Access access, T before, T after);

  /** Runs the function, and all decoding and encoding, on the executor. */
  CompletableFuture<T> modify(
      Access access, byte[] key, UnaryOperator<T> function, Executor executor);

  CompletableFuture<Void> patch(Access access, byte[] key, Patch patch);

  CompletableFuture<Void> delete(Access access, T entity);

  CompletableFuture<Void> deleteByKey(Access access, byte[] key);
}
