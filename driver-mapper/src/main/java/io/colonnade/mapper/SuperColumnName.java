package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the name of a super column: the part of the key that sorts entities within their row. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface SuperColumnName {
  /** Orders several names. Names with equal positions keep their declared order. */
  int value() default 0;

  /** Whether the greatest name is stored, and so read, first. */
  boolean descending() default false;
}
