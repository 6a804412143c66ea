package io.colonnade.mapper;

import io.colonnade.driver.BulkResult;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Option;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one class. It is immutable and thread-safe.
 *
 * <p>A <em>key</em> is the values of the {@link Key} properties and then those of the {@link
 * SuperColumnName} properties. Where a method takes a key as one object, give a key of several
 * parts as a {@code List}.
 *
 * <p>Blocking methods throw {@link ColonnadeException}. Async methods never block, and report every
 * failure through their future. No method changes the entity that it is given.
 *
 * @param <T> the entity
 */
public interface Repository<T> {
  /** A cheap view whose calls use these options, over those of annotations and the session. */
  Repository<T> with(Option... options);

  /** The entity with this key. */
  Optional<T> find(Object... key);

  /** As {@link #find}. */
  CompletableFuture<Optional<T>> findAsync(Object... key);

  /** The entities that exist, in the order of the keys given. They are read in parallel. */
  List<T> findAll(Iterable<?> keys);

  /** As {@link #findAll}. */
  CompletableFuture<List<T>> findAllAsync(Iterable<?> keys);

  /** Whether there is an entity with this key. It is not loaded. */
  boolean exists(Object... key);

  /** As {@link #exists}. */
  CompletableFuture<Boolean> existsAsync(Object... key);

  /**
   * The entities of one row, for a class with {@link SuperColumnName}.
   *
   * @param key the row key, and then any leading super column names
   */
  Slice<T> slice(Object... key);

  /** Every entity, in no useful order. */
  Results<T> scan();

  /**
   * The entities that a {@code SELECT} returns, with one value for each {@code ?}. In the CQL,
   * <code>{table}</code> stands for this class's table and <code>{keyspace}</code> for its
   * keyspace. Every stored property must be selected; for fewer, give {@link Mapper#query} a
   * smaller class. For a class with {@link SuperColumns}, select {@code DISTINCT} keys: each entity
   * is then read whole.
   */
  Results<T> query(String cql, @Nullable Object... values);

  /**
   * Makes the stored entity equal to this one. Nulls clear their columns, and dynamic and super
   * columns that it does not hold are removed.
   *
   * @return the entity, or a copy with the new version if it has a {@link Version}
   * @throws VersionConflictException if that version is not the stored one
   * @throws OutcomeUnknownException if a versioned write could not be settled
   */
  T save(T entity);

  /** As {@link #save}. */
  CompletableFuture<T> saveAsync(T entity);

  /**
   * Saves any number of entities, several at a time and in no fixed order. It takes them only as
   * fast as the cluster answers, and goes on after a failure, so look at the result.
   */
  BulkResult<T> saveAll(Iterable<? extends T> entities);

  /** As {@link #saveAll(Iterable)}. */
  BulkResult<T> saveAll(Stream<? extends T> entities);

  /** As {@link #saveAll(Iterable)}. */
  CompletableFuture<BulkResult<T>> saveAllAsync(Iterable<? extends T> entities);

  /**
   * Writes an entity that is known to be new, with no tombstones. It does not check: whatever is
   * stored under the key and absent from the entity stays. A versioned entity is created as by
   * {@link #save}, and must have version 0.
   */
  T insert(T entity);

  /** As {@link #insert}. */
  CompletableFuture<T> insertAsync(T entity);

  /**
   * Writes the entity unless its key is taken. Of several callers, one wins.
   *
   * @return whether it was written
   * @throws OutcomeUnknownException if there was no answer
   */
  boolean insertIfAbsent(T entity);

  /** As {@link #insertIfAbsent}. */
  CompletableFuture<Boolean> insertIfAbsentAsync(T entity);

  /**
   * Writes what differs between two states of one entity. It keeps the entity's remaining TTL,
   * which it reads first. If the call gives another TTL, every property is written with that.
   *
   * @return {@code after}, or a copy with the new version if it has a {@link Version}
   * @throws EntityNotFoundException if an entity without a version no longer exists
   * @throws VersionConflictException if the version of {@code before} is not the stored one
   */
  T update(T before, T after);

  /** As {@link #update}. */
  CompletableFuture<T> updateAsync(T before, T after);

  /**
   * Reads a versioned entity, applies the function and writes the difference, and starts again if
   * another writer came between. So the function may run several times, but takes effect once. It
   * may change and return its argument. The entity keeps its remaining TTL.
   *
   * @return the entity as it was written
   * @throws EntityNotFoundException if there is none with this key
   * @throws VersionConflictException if conflicts outlast {@link Mapper.Builder#retryDeadline}
   * @throws OutcomeUnknownException if a write could not be settled
   */
  T modify(Object key, UnaryOperator<T> function);

  /** As {@link #modify(Object, UnaryOperator)}, for a key of two parts. */
  default T modify(Object key, Object name, UnaryOperator<T> function) {
    return modify(Arrays.asList(key, name), function);
  }

  /** As {@link #modify(Object, UnaryOperator)}. The function runs on a thread that may block. */
  CompletableFuture<T> modifyAsync(Object key, UnaryOperator<T> function);

  /** As {@link #modifyAsync(Object, UnaryOperator)}, for a key of two parts. */
  default CompletableFuture<T> modifyAsync(Object key, Object name, UnaryOperator<T> function) {
    return modifyAsync(Arrays.asList(key, name), function);
  }

  /** Starts a change to single properties, dynamic columns or super columns of one entity. */
  Change<T> change(Object... key);

  /**
   * Deletes the entity.
   *
   * @throws VersionConflictException if it has a version that is not the stored one
   */
  void delete(T entity);

  /** As {@link #delete}. */
  CompletableFuture<Void> deleteAsync(T entity);

  /** Deletes the entity with this key, if there is one, whatever its version. */
  void deleteByKey(Object... key);

  /** As {@link #deleteByKey}. */
  CompletableFuture<Void> deleteByKeyAsync(Object... key);
}
