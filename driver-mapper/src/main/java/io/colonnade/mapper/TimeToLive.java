package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.temporal.ChronoUnit;

/**
 * Makes the entities of a class expire this long after they are saved, unless the call gives
 * another TTL.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface TimeToLive {
  /** The lifetime, in {@link #unit}s. */
  long value();

  /** The unit of {@link #value}. */
  ChronoUnit unit() default ChronoUnit.SECONDS;
}
