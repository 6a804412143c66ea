package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a DAO method whose parameters are a key.
 *
 * <p>Given the whole key, it returns {@code Optional<T>}, or {@code boolean} for whether the entity
 * exists. Given the row key and any leading super column names, it returns {@code List<T>}, {@code
 * Stream<T>} or {@link Slice}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Find {
  /** The entity class, when the method's signature does not show it. */
  Class<?> value() default void.class;
}
