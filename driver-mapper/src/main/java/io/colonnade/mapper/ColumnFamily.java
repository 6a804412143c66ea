package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Maps a class to a column family: one entity per row key, and one column per property. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ColumnFamily {
  /** The table's name, as it is stored. The default is the class's name in snake case. */
  String value() default "";

  /** The keyspace, when it is not the mapper's. */
  String keyspace() default "";
}
