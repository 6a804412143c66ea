package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the user type that stores a nested class. Without this annotation, the name is the class's
 * in snake case, with {@code _type} added to one that CQL keeps for itself, such as {@code time}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface UserType {
  /** The type's name, as it is stored. */
  String value();
}
