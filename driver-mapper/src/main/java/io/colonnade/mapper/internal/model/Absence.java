package io.colonnade.mapper.internal.model;

import com.google.common.reflect.TypeToken;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How a property shows that it has no value: null, an empty optional or collection, or its default.
 */
final class Absence {
  private static final Map<Class<?>, Class<?>> OPTIONAL_NUMBERS =
      Map.of(
          OptionalInt.class,
          Integer.class,
          OptionalLong.class,
          Long.class,
          OptionalDouble.class,
          Double.class);

  private final TypeToken<?> type;
  private final Class<?> declared;
  private final boolean optional;
  private final @Nullable Object byDefault;

  Absence(TypeToken<?> type, @Nullable Object byDefault) {
    this.type = type;
    this.declared = type.getRawType();
    this.optional = declared == Optional.class || OPTIONAL_NUMBERS.containsKey(declared);
    this.byDefault = byDefault;
  }

  /** The type inside an optional, or else the type itself. Primitives are boxed. */
  static TypeToken<?> inner(TypeToken<?> type) {
    if (type.getRawType() == Optional.class) {
      return Generics.argument(type, Optional.class, 0);
    }
    Class<?> number = OPTIONAL_NUMBERS.get(type.getRawType());
    return number != null ? TypeToken.of(number) : type.wrap();
  }

  boolean isAllowed() {
    return byDefault != null || !declared.isPrimitive();
  }

  @Nullable Object value() {
    if (byDefault != null) {
      return wrap(byDefault);
    }
    if (optional) {
      return emptyOptional();
    }
    if (declared == EnumMap.class) {
      return enumMap(type, Map.of());
    }
    return declared == EnumSet.class ? enumSet(type, Set.of()) : emptyCollection(declared);
  }

  /** A new set of the given {@code EnumSet} type. */
  @SuppressWarnings("unchecked") // The constants were decoded as that type's enum.
  static <E extends Enum<E>> EnumSet<E> enumSet(TypeToken<?> type, Set<?> constants) {
    EnumSet<E> set =
        EnumSet.noneOf((Class<E>) Generics.argument(type, Collection.class, 0).getRawType());
    set.addAll((Set<E>) constants);
    return set;
  }

  /** A new map of the given {@code EnumMap} type. */
  @SuppressWarnings("unchecked") // The keys were decoded as that type's enum.
  static <E extends Enum<E>> EnumMap<E, Object> enumMap(TypeToken<?> type, Map<?, ?> entries) {
    EnumMap<E, Object> map =
        new EnumMap<>((Class<E>) Generics.argument(type, Map.class, 0).getRawType());
    map.putAll((Map<E, ?>) entries);
    return map;
  }

  /** A new, mutable collection or map of the class, or null if it is neither. */
  static @Nullable Object emptyCollection(Class<?> type) {
    if (Map.class.isAssignableFrom(type)) {
      return type.isAssignableFrom(LinkedHashMap.class)
          ? new LinkedHashMap<>()
          : type.isAssignableFrom(TreeMap.class) ? new TreeMap<>() : null;
    }
    if (!Collection.class.isAssignableFrom(type)) {
      return null;
    }
    if (type.isAssignableFrom(ArrayList.class)) {
      return new ArrayList<>();
    }
    return type.isAssignableFrom(LinkedHashSet.class)
        ? new LinkedHashSet<>()
        : type.isAssignableFrom(TreeSet.class) ? new TreeSet<>() : null;
  }

  private Object emptyOptional() {
    if (declared == Optional.class) {
      return Optional.empty();
    }
    if (declared == OptionalInt.class) {
      return OptionalInt.empty();
    }
    return declared == OptionalLong.class ? OptionalLong.empty() : OptionalDouble.empty();
  }

  Object wrap(Object value) {
    if (!optional) {
      return value;
    }
    if (declared == Optional.class) {
      return Optional.of(value);
    }
    if (value instanceof Integer number) {
      return OptionalInt.of(number);
    }
    return value instanceof Long number
        ? OptionalLong.of(number)
        : OptionalDouble.of((Double) value);
  }

  @Nullable Object unwrap(@Nullable Object value) {
    if (!optional) {
      return value;
    }
    if (value instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    }
    if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    }
    if (value instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    }
    return value instanceof Optional<?> maybe ? maybe.orElse(null) : value;
  }
}
