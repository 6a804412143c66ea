package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a DAO method that runs a CQL statement, with its parameters as the bound values.
 *
 * <p>A {@code SELECT} returns {@code List<R>}, {@code Stream<R>}, {@code Optional<R>}, {@link
 * Results} or one {@code R}, where {@code R} is mapped as by {@link Mapper#query}. Any other
 * statement returns nothing, or {@code boolean} for whether its condition held.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Query {
  /** The statement. <code>{keyspace}</code> stands for the mapper's keyspace. */
  String value();
}
