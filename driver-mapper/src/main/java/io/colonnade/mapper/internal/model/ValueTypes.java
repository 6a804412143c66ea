package io.colonnade.mapper.internal.model;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.TypeToken;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.mapper.Convert;
import io.colonnade.mapper.Converter;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.ExactInstant;
import io.colonnade.mapper.Json;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.UserType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.lang.reflect.Constructor;
import java.time.Year;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the {@link ValueType} of one property, down through its collections and nested objects. */
final class ValueTypes {
  private final Structs structs;
  private final Conversions conversions;
  private final String label;
  private final Set<Converter<?, ?>> converting = new HashSet<>();
  private @Nullable Converter<?, ?> own;
  private boolean ownUsed;

  ValueTypes(Structs structs, Conversions conversions, String label) {
    this.structs = structs;
    this.conversions = conversions;
    this.label = label;
  }

  /** The type of a member's values. Throws {@link MappingException} if they cannot be stored. */
  ValueType of(Member member) {
    TypeToken<?> type = Absence.inner(member.type());
    Convert convert = member.annotation(Convert.class);
    own = convert == null ? null : instantiate(convert.value());
    ValueType found =
        member.has(Json.class) ? json(type, member.has(DynamicColumns.class)) : of(type);
    if (own != null && !ownUsed) {
      throw refuse(
          "its converter takes %s, but the property is %s."
              .formatted(Names.simple(Conversions.applicationType(own)), Names.simple(type)));
    }
    return found;
  }

  private ValueType json(TypeToken<?> type, boolean eachValue) {
    if (eachValue && Map.class.isAssignableFrom(type.getRawType())) {
      return map(type, json(Generics.argument(type, Map.class, 1), false));
    }
    return new ValueType.Converted(text(), conversions.asJson(type.getType()), true);
  }

  private ValueType of(TypeToken<?> declared) {
    TypeToken<?> type = declared.wrap();
    Class<?> raw = type.getRawType();
    Converter<?, ?> converter =
        own != null && Conversions.converts(own, type) ? own : conversions.converterFor(type);
    // A converter may store a type as itself, such as text as encrypted text.
    if (converter != null && converting.add(converter)) {
      return converted(converter);
    }
    if (!conversions.codecs().isCustom(raw) && isContainer(raw)) {
      return container(type);
    }
    CqlType cqlType = raw == Object.class ? null : conversions.codecs().defaultType(raw);
    if (cqlType != null) {
      return new ValueType.Scalar(raw, cqlType, conversions.codecs());
    }
    if (raw == Year.class) {
      // As text, years of different lengths would not sort by time.
      return new ValueType.Converted(
          new ValueType.Scalar(Integer.class, NativeType.INT, Codecs.BUILT_IN),
          Conversions.of(year -> ((Year) year).getValue(), number -> Year.of((Integer) number)),
          false);
    }
    Function<String, Object> parser = TextForms.parser(raw);
    if (parser != null) {
      return new ValueType.Converted(
          text(), Conversions.of(Object::toString, text -> parser.apply((String) text)), false);
    }
    if (raw.getName().startsWith("java.")) {
      throw refuse(
          "%s has no CQL type. Store it with @Json or @Convert, or mark it @Transient."
              .formatted(Names.simple(type)));
    }
    return new ValueType.Nested(typeName(raw), structs.nested(type, label));
  }

  private String typeName(Class<?> nested) {
    UserType given = nested.getAnnotation(UserType.class);
    String name = given != null ? given.value() : Names.snakeCase(nested.getSimpleName());
    if (Names.isTypeName(name)) {
      return name;
    }
    if (given != null) {
      throw refuse("CQL keeps the type name " + name + " for itself. Give @UserType another.");
    }
    return name + "_type";
  }

  @SuppressWarnings("unchecked") // The converter was chosen by the type that it takes.
  private ValueType converted(Converter<?, ?> converter) {
    ownUsed |= converter.equals(own);
    ValueType stored = of(Conversions.storedType(converter));
    converting.remove(converter);
    return new ValueType.Converted(
        stored, (Converter<Object, Object>) converter, !(converter instanceof ExactInstant));
  }

  private static boolean isContainer(Class<?> raw) {
    return Map.class.isAssignableFrom(raw)
        || Collection.class.isAssignableFrom(raw)
        || (raw.isArray() && raw != byte[].class);
  }

  private ValueType container(TypeToken<?> type) {
    Class<?> raw = type.getRawType();
    if (raw.isArray()) {
      return new ValueType.Sequence(raw, of(requireNonNull(type.getComponentType())));
    }
    if (raw == EnumSet.class) {
      Class<?> constants = Generics.argument(type, Collection.class, 0).getRawType();
      return new ValueType.Converted(
          new ValueType.Sequence(Set.class, of(TypeToken.of(constants))),
          Conversions.of(UnaryOperator.identity(), set -> Absence.enumSet(type, (Set<?>) set)),
          false);
    }
    return Map.class.isAssignableFrom(raw)
        ? map(type, of(Generics.argument(type, Map.class, 1)))
        : new ValueType.Sequence(raw, elements(type, Collection.class));
  }

  private ValueType map(TypeToken<?> type, ValueType values) {
    ValueType keys = elements(type, Map.class);
    if (type.getRawType() != EnumMap.class) {
      return new ValueType.Entries(type.getRawType(), keys, values);
    }
    return new ValueType.Converted(
        new ValueType.Entries(Map.class, keys, values),
        Conversions.of(UnaryOperator.identity(), map -> Absence.enumMap(type, (Map<?, ?>) map)),
        false);
  }

  /** The type of a collection's elements or a map's keys. */
  private ValueType elements(TypeToken<?> type, Class<?> kind) {
    Class<?> raw = type.getRawType();
    if (raw != EnumMap.class && Absence.emptyCollection(raw) == null) {
      throw refuse(
          "a %s cannot be built. Declare it as a List, Set, SortedSet, Map or SortedMap."
              .formatted(raw.getSimpleName()));
    }
    TypeToken<?> first = Generics.argument(type, kind, 0);
    boolean sorted = SortedMap.class.isAssignableFrom(raw) || SortedSet.class.isAssignableFrom(raw);
    if (sorted && !Comparable.class.isAssignableFrom(first.getRawType())) {
      throw refuse(
          "%s is not Comparable. A plain Map or Set keeps the stored order."
              .formatted(Names.simple(first)));
    }
    ValueType elements = of(first);
    if ((kind == Map.class || Set.class.isAssignableFrom(raw))
        && elements.cqlType().containsDuration()) {
      throw refuse(
          "durations have no order, so they cannot be in a set or key a map. Use @Convert to store a number.");
    }
    return elements;
  }

  private ValueType text() {
    return new ValueType.Scalar(String.class, NativeType.TEXT, Codecs.BUILT_IN);
  }

  private Converter<?, ?> instantiate(Class<? extends Converter<?, ?>> type) {
    try {
      Constructor<? extends Converter<?, ?>> constructor = type.getDeclaredConstructor();
      if (!constructor.trySetAccessible()) {
        throw refuse("its converter cannot be built: " + Handles.hiddenBy(type));
      }
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw refuse(
          "its converter %s cannot be built without arguments (%s). Give an instance to Mapper.Builder.converter."
              .formatted(type.getSimpleName(), e.getCause() != null ? e.getCause() : e));
    }
  }

  private MappingException refuse(String problem) {
    return new MappingException("Cannot map " + label + ": " + problem);
  }
}
