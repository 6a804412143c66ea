package io.colonnade.mapper;

import java.io.Serializable;

/**
 * Names a property by a reference to its accessor, such as {@code Item::price} or {@code
 * Item::getPrice}.
 *
 * @param <T> the entity
 * @param <V> the property's type
 */
@FunctionalInterface
public interface Getter<T, V> extends Serializable {
  /** The property's value. */
  V get(T entity);
}
