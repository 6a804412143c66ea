package io.colonnade.mapper;

import java.util.concurrent.CompletableFuture;

/**
 * Writes to several entities, of which all are applied if any is. They take effect in the order
 * given, and at the strongest consistency that any of their repositories asks for. A reader may see
 * some before others, unless they share a row key.
 *
 * <p>Versioned entities and counters are refused. A batch is for one thread.
 */
public interface EntityBatch {
  /** Adds a {@link Repository#save}. */
  <T> EntityBatch save(Repository<T> repository, T entity);

  /** Adds a {@link Repository#insert}. */
  <T> EntityBatch insert(Repository<T> repository, T entity);

  /** Adds a {@link Repository#update}. */
  <T> EntityBatch update(Repository<T> repository, T before, T after);

  /** Adds a {@link Repository#delete}. */
  <T> EntityBatch delete(Repository<T> repository, T entity);

  /** Adds a {@link Repository#deleteByKey}. */
  EntityBatch deleteByKey(Repository<?> repository, Object... key);

  /** Adds a change. */
  EntityBatch change(Change<?> change);

  /** Writes the batch. */
  void apply();

  /** As {@link #apply}. */
  CompletableFuture<Void> applyAsync();
}
