package io.colonnade.mapper.internal.model;

import static java.lang.invoke.MethodType.methodType;

import io.colonnade.mapper.MappingException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Method handles for the members of users' classes. */
final class Handles {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private Handles() {}

  /** Reads the field, directly or else through its accessor. Null if a module hides both. */
  static @Nullable MethodHandle getter(Field field, @Nullable Method accessor) {
    MethodHandle direct =
        field.getDeclaringClass().isRecord()
            ? null
            : open(field, () -> LOOKUP.unreflectGetter(field));
    MethodHandle getter = direct != null ? direct : method(accessor);
    return getter == null ? null : getter.asType(methodType(Object.class, Object.class));
  }

  /** Writes the field, directly or else through its setter. Null if a module hides both. */
  static @Nullable MethodHandle setter(Field field) {
    MethodHandle direct = open(field, () -> LOOKUP.unreflectSetter(field));
    MethodHandle setter =
        direct != null
            ? direct
            : method(declared(field, "set" + capitalized(field), field.getType()));
    return setter == null
        ? null
        : setter.asType(methodType(void.class, Object.class, Object.class));
  }

  static @Nullable MethodHandle constructor(Constructor<?> constructor) {
    return open(constructor, () -> LOOKUP.unreflectConstructor(constructor).asFixedArity());
  }

  /** The method that returns the field, by the conventions of records or of beans. */
  static @Nullable Method accessor(Field field) {
    return Stream.of(field.getName(), "get" + capitalized(field), "is" + capitalized(field))
        .map(name -> declared(field, name))
        .filter(method -> method != null && method.getReturnType() == field.getType())
        .findFirst()
        .orElse(null);
  }

  /** What to tell a user whose module hides a class. */
  static String hiddenBy(Class<?> type) {
    return "its module hides it. Add 'opens %s;' to %s."
        .formatted(type.getPackageName(), type.getModule());
  }

  /** Lets a user's own unchecked exception through, and wraps a checked one. */
  static RuntimeException unchecked(Throwable thrown, String subject) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e
        ? e
        : new MappingException("Cannot map " + subject + ": it threw " + thrown, thrown);
  }

  private static @Nullable MethodHandle method(@Nullable Method method) {
    return method == null ? null : open(method, () -> LOOKUP.unreflect(method));
  }

  private static @Nullable Method declared(Field field, String name, Class<?>... parameters) {
    try {
      Method method = field.getDeclaringClass().getDeclaredMethod(name, parameters);
      return Modifier.isStatic(method.getModifiers()) ? null : method;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static String capitalized(Field field) {
    return Character.toUpperCase(field.getName().charAt(0)) + field.getName().substring(1);
  }

  private static @Nullable MethodHandle open(AccessibleObject member, Unreflect unreflect) {
    try {
      return member.trySetAccessible() ? unreflect.handle() : null;
    } catch (IllegalAccessException e) {
      return null;
    }
  }

  private interface Unreflect {
    MethodHandle handle() throws IllegalAccessException;
  }
}
