package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says how a property is stored, where the default does not fit. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Column {
  /** The column's name, as it is stored. The default is the property's name in snake case. */
  String value() default "";

  /** A CQL type other than the default, such as {@code timeuuid} or {@code vector<float, 3>}. */
  String type() default "";

  /**
   * Whether a collection is stored as one value. A collection that is not frozen has a cell per
   * element, and replacing it writes a tombstone.
   */
  boolean frozen() default true;
}
