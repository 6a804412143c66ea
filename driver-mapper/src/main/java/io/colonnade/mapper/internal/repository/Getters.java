package io.colonnade.mapper.internal.repository;

import static java.util.Objects.requireNonNull;

import io.colonnade.mapper.Getter;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Finds the property that a method reference names. */
final class Getters {
  /** Each method reference in the source has a class of its own. */
  private static final ClassValue<AtomicReference<String>> METHOD_NAMES =
      new ClassValue<>() {
        @Override
        protected AtomicReference<String> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private Getters() {}

  static Property property(Entity entity, Getter<?, ?> getter) {
    String method =
        requireNonNull(
            METHOD_NAMES
                .get(getter.getClass())
                .updateAndGet(known -> known != null ? known : methodName(getter)));
    return named(entity, method)
        .or(
            () ->
                Stream.of("get", "is")
                    .filter(
                        prefix -> method.length() > prefix.length() && method.startsWith(prefix))
                    .flatMap(prefix -> beanProperty(entity, method.substring(prefix.length())))
                    .findFirst())
        .orElseThrow(
            () ->
                new MappingException(
                    "The method %s is not the accessor of a property of %s. Give a method reference such as %2$s::name, and not a lambda."
                        .formatted(method, entity.name())));
  }

  static Property property(Entity entity, String name) {
    return named(entity, name)
        .orElseThrow(
            () ->
                new MappingException(
                    "%s has no property %s, only %s."
                        .formatted(
                            entity.name(),
                            name,
                            entity.struct().properties().stream().map(Property::name).toList())));
  }

  private static Optional<Property> named(Entity entity, String name) {
    return entity.struct().properties().stream()
        .filter(property -> property.name().equals(name))
        .findFirst();
  }

  private static Stream<Property> beanProperty(Entity entity, String capitalized) {
    return named(entity, Character.toLowerCase(capitalized.charAt(0)) + capitalized.substring(1))
        .or(() -> named(entity, capitalized))
        .stream();
  }

  private static String methodName(Getter<?, ?> getter) {
    try {
      Method writeReplace = getter.getClass().getDeclaredMethod("writeReplace");
      if (writeReplace.trySetAccessible()
          && writeReplace.invoke(getter) instanceof SerializedLambda lambda) {
        return lambda.getImplMethodName();
      }
      throw new MappingException(
          "Cannot read a method reference in package %s. Open that package in its module, or give the property's name as a string."
              .formatted(getter.getClass().getPackageName()));
    } catch (ReflectiveOperationException e) {
      throw new MappingException(
          "A property is named by a method reference, but this is a "
              + getter.getClass().getName()
              + ".",
          e);
    }
  }
}
