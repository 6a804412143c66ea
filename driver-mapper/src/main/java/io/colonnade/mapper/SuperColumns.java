package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the map that holds all the super columns of a row, by name.
 *
 * <p>Each property of the map's value class is a column. The name is one column, called after this
 * property, unless its class has {@link SuperColumnName} properties: then each of those is one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface SuperColumns {
  /** Whether the greatest name is stored first. */
  boolean descending() default false;
}
