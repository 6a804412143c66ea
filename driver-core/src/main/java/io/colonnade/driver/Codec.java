package io.colonnade.driver;

import java.util.function.Function;

/**
 * Teaches a session a Java type, by converting it to and from a type that the driver knows. It then
 * works wherever the stored type does, inside collections too. Use {@code byte[]} as the stored
 * type for a binary form of your own. The functions never see null, and must be quick and
 * thread-safe.
 */
public record Codec<T, S>(
    Class<T> javaType, Class<S> storedType, Function<T, S> toStored, Function<S, T> fromStored) {
  /** Checks that the two types differ. */
  public Codec {
    if (javaType.equals(storedType)) {
      throw new IllegalArgumentException(
          "A codec must convert " + javaType.getName() + " to another type.");
    }
  }

  /** A codec from its two conversions. */
  public static <T, S> Codec<T, S> of(
      Class<T> javaType, Class<S> storedType, Function<T, S> toStored, Function<S, T> fromStored) {
    return new Codec<>(javaType, storedType, toStored, fromStored);
  }
}
