package io.colonnade.mapper;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Changes to some properties of one entity, applied atomically and in the order given. It is
 * immutable: each method returns a longer change, and nothing is written before {@link #apply}.
 *
 * <p>The entity is not loaded. For a plain class nothing at all is read, so a change to a missing
 * entity creates it, and values expire only if the call gives a TTL. If the class has a {@link
 * Version}, {@link SuperColumns} or a {@link TimeToLive}, its version and remaining TTL are read
 * first and honoured, and a missing entity gives {@link EntityNotFoundException}.
 *
 * @param <T> the entity
 */
public interface Change<T> {
  /** Gives a property a new value. Null clears it. */
  <V> Change<T> set(Getter<T, V> property, @Nullable V value);

  /** As {@link #set(Getter, Object)}, for a property that has no accessor. */
  Change<T> set(String property, @Nullable Object value);

  /** Puts one entry in a {@link DynamicColumns} or {@link SuperColumns} map. */
  <K, V> Change<T> put(Getter<T, Map<K, V>> property, K name, V value);

  /** As {@link #put(Getter, Object, Object)}, for a property that has no accessor. */
  Change<T> put(String property, Object name, Object value);

  /** Removes one entry from a {@link DynamicColumns} or {@link SuperColumns} map. */
  <K, V> Change<T> remove(Getter<T, Map<K, V>> property, K name);

  /** As {@link #remove(Getter, Object)}, for a property that has no accessor. */
  Change<T> remove(String property, Object name);

  /** Adds to a {@link Counter}. After a failure it is never sent again. */
  Change<T> add(Getter<T, Long> counter, long amount);

  /** As {@link #add(Getter, long)}, for a property that has no accessor. */
  Change<T> add(String counter, long amount);

  /** Writes the changes. */
  void apply();

  /** As {@link #apply}. */
  CompletableFuture<Void> applyAsync();
}
