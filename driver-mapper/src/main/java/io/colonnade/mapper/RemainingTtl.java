package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a read-only property that tells how long another has left: a {@code Duration}, or an {@code
 * int} of seconds. It is null, or 0 for a primitive, when the other never expires.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface RemainingTtl {
  /** The property to report on. The default is the first one that is stored as a single cell. */
  String value() default "";
}
