package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a read-only property that tells when another was written: an {@code Instant}, or a {@code
 * long} of microseconds since the epoch.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface WriteTime {
  /** The property to report on. The default is the first one that is stored as a single cell. */
  String value() default "";
}
