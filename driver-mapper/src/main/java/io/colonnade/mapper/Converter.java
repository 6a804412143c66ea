package io.colonnade.mapper;

/**
 * Stores a type of the application's as one that the mapper knows. Use it on a property with {@link
 * Convert}, or everywhere with {@link Mapper.Builder#converter}. It must be thread-safe. It never
 * sees or returns null, and never runs on an event loop.
 *
 * @param <A> the application's type
 * @param <S> the stored type
 */
public interface Converter<A, S> {
  /** The value to store. */
  S toStored(A value);

  /** The value that was stored. */
  A fromStored(S stored);
}
