package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Maps a class to a family whose rows hold super columns.
 *
 * <p>With {@link SuperColumnName} an entity is one super column, and has a two-part key. With
 * {@link SuperColumns} an entity is a whole row, written atomically and read in one request.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface SuperColumnFamily {
  /** The table's name, as it is stored. The default is the class's name in snake case. */
  String value() default "";

  /** The keyspace, when it is not the mapper's. */
  String keyspace() default "";
}
