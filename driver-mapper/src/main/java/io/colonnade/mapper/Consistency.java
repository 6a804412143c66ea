package io.colonnade.mapper;

import io.colonnade.driver.ConsistencyLevel;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets the consistency of a class's repository, or of a DAO or one of its methods. It overrides the
 * session's level, and a level given for one call overrides it.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Consistency {
  /** The level of reads: one level, or none to leave it as it is. */
  ConsistencyLevel[] read() default {};

  /** The level of writes: one level, or none to leave it as it is. */
  ConsistencyLevel[] write() default {};
}
