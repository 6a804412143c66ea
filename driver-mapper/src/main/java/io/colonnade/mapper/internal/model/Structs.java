package io.colonnade.mapper.internal.model;

import static java.util.stream.Collectors.joining;

import com.google.common.reflect.TypeToken;
import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.mapper.Column;
import io.colonnade.mapper.Converter;
import io.colonnade.mapper.Default;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.MappingException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TypeNames;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads classes into {@link Struct}s. It goes on after a problem, so that all are reported at once.
 */
public final class Structs {
  private final Conversions conversions;
  private final Problems problems;
  private final Set<Class<?>> enclosing = new HashSet<>();

  public Structs(Conversions conversions, Problems problems) {
    this.conversions = conversions;
    this.problems = problems;
  }

  /**
   * The class's struct. Throws {@link MappingException} only if its objects cannot be built at all.
   */
  public Struct of(TypeToken<?> type) {
    Shape shape = ShapeFinder.find(type);
    enclosing.add(type.getRawType());
    List<Property> properties = shape.members().stream().map(this::property).toList();
    enclosing.remove(type.getRawType());
    return new Struct(type.getRawType(), shape, properties);
  }

  /**
   * A value that stands alone, such as a method's parameter, as a property that belongs to no
   * object.
   */
  public Property value(String label, String column, TypeToken<?> type) {
    return property(Member.standingAlone(label, column, type, List.of()), Role.VALUE, column);
  }

  /** The struct of an object that is stored as a user type. */
  Struct nested(TypeToken<?> type, String label) {
    if (enclosing.contains(type.getRawType())) {
      throw new MappingException(
          "Cannot map %s: %s contains itself, which a user type cannot. Store it with @Json."
              .formatted(label, Names.simple(type)));
    }
    Struct struct = of(type);
    List<Property> fields = struct.with(Role.VALUE);
    for (Property property : struct.properties()) {
      if (property.role() != Role.VALUE && property.role() != Role.TRANSIENT) {
        problems.add(
            property.label(),
            "%s has no meaning inside the user type of %s. Remove it, or nest another class."
                .formatted(property.role().annotationName(), label));
      }
    }
    fields.stream()
        .filter(field -> field.cqlType().isMultiCell())
        .forEach(
            field ->
                problems.add(
                    field.label(),
                    "all is frozen inside a user type. Make it a plain collection."));
    if (fields.isEmpty()) {
      problems.add(
          label,
          "%s has no property to store. Use @Json or @Convert.".formatted(Names.simple(type)));
    }
    checkDistinct(fields);
    return struct;
  }

  void checkDistinct(List<Property> properties) {
    Map<String, Property> byColumn = new HashMap<>();
    for (Property property : properties) {
      Property other = byColumn.putIfAbsent(property.column(), property);
      if (other != null) {
        problems.add(
            property.label(),
            "its column %s is also that of %s. Name another with @Column."
                .formatted(property.column(), other.label()));
      }
    }
  }

  private Property property(Member member) {
    List<Role> roles =
        Arrays.stream(Role.values())
            .filter(
                role ->
                    role == Role.TRANSIENT ? member.isTransient() : member.has(role.annotation()))
            .toList();
    if (roles.size() > 1) {
      problems.add(
          member.label(),
          "it is "
              + roles.stream().map(Role::annotationName).collect(joining(" and "))
              + ". Keep one of them.");
    }
    Column named = member.annotation(Column.class);
    String column =
        named != null && !named.value().isEmpty() ? named.value() : Names.snakeCase(member.name());
    Role role = roles.isEmpty() ? Role.VALUE : roles.get(0);
    return role == Role.TRANSIENT || role == Role.SUPER_COLUMNS
        ? new Property(member, role, column, null, new Absence(member.type(), null))
        : property(member, role, column);
  }

  /**
   * A stored property. One that cannot be stored gets a stand-in type, and its problem is recorded.
   */
  Property property(Member member, Role role, String column) {
    Absence absence = new Absence(member.type(), defaultOf(member, role));
    Property.Storage storage;
    try {
      storage = storage(member, role);
    } catch (MappingException e) {
      problems.add(e);
      storage = scalar(ByteBuffer.class, NativeType.BLOB);
    }
    return new Property(member, role, column, storage, absence);
  }

  private Property.Storage storage(Member member, Role role) {
    Class<?> type = Absence.inner(member.type()).getRawType();
    return switch (role) {
      case VERSION, COUNTER -> {
        require(member.type().wrap().getRawType() == Long.class, member, role, "a long");
        yield scalar(Long.class, role == Role.COUNTER ? NativeType.COUNTER : NativeType.BIGINT);
      }
      case WRITE_TIME -> {
        require(type == Long.class || type == Instant.class, member, role, "an Instant or a long");
        yield type == Long.class
            ? scalar(type, NativeType.BIGINT)
            : readOnly(NativeType.BIGINT, micros -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
      }
      case REMAINING_TTL -> {
        require(
            type == Integer.class || type == Long.class || type == Duration.class,
            member,
            role,
            "a Duration, an int or a long");
        yield type == Duration.class
            ? readOnly(NativeType.INT, Duration::ofSeconds)
            : scalar(type, NativeType.INT);
      }
      default -> column(member, new ValueTypes(this, conversions, member.label()).of(member));
    };
  }

  private static Property.Storage scalar(Class<?> javaType, NativeType type) {
    return new Property.Storage(new ValueType.Scalar(javaType, type, Codecs.BUILT_IN), type);
  }

  private static Property.Storage readOnly(NativeType type, Function<Long, Object> read) {
    Converter<Object, Object> converter =
        Conversions.of(UnaryOperator.identity(), number -> read.apply((Long) number));
    return new Property.Storage(
        new ValueType.Converted(scalar(Long.class, type).values(), converter, false), type);
  }

  private static Property.Storage column(Member member, ValueType values) {
    Column column = member.annotation(Column.class);
    CqlType type =
        column == null || column.type().isEmpty()
            ? values.cqlType()
            : declaredType(member, column.type(), values);
    boolean dynamic = member.has(DynamicColumns.class);
    require(
        !dynamic || (type instanceof MapType && values.entries() != null),
        member,
        Role.VALUE,
        "a Map");
    if (!dynamic && (column == null || column.frozen())) {
      return new Property.Storage(values, type);
    }
    if (type instanceof MapType map) {
      return new Property.Storage(values, new MapType(map.key(), map.value(), false));
    }
    if (type instanceof SetType set) {
      return new Property.Storage(values, new SetType(set.element(), false));
    }
    if (type instanceof ListType list) {
      return new Property.Storage(values, new ListType(list.element(), false));
    }
    throw refuse(member, "only a list, set or map can be stored with frozen = false.");
  }

  private static CqlType declaredType(Member member, String name, ValueType values) {
    try {
      CqlType type =
          TypeNames.parse(
                  name,
                  userType -> {
                    throw new IllegalArgumentException("a user type comes from a nested class");
                  })
              .freeze();
      values.codec(type, false);
      if (type == NativeType.COUNTER) {
        throw refuse(member, "a counter is declared with @Counter.");
      }
      return type;
    } catch (IllegalArgumentException | CodecException e) {
      throw refuse(
          member,
          "@Column asks for the type %s, which does not fit: %s.".formatted(name, e.getMessage()));
    }
  }

  private @Nullable Object defaultOf(Member member, Role role) {
    Class<?> type = Absence.inner(member.type()).getRawType();
    Default given = member.annotation(Default.class);
    Function<String, Object> parser = TextForms.parser(type);
    if (given == null && role == Role.VERSION) {
      return Entity.NO_VERSION;
    }
    if (given == null) {
      boolean zero =
          role == Role.COUNTER
              || (member.type().isPrimitive()
                  && (role == Role.WRITE_TIME || role == Role.REMAINING_TTL));
      return zero ? (type == Integer.class ? (Object) 0 : (Object) 0L) : null;
    }
    if (parser == null || role != Role.VALUE) {
      problems.add(
          member.label(),
          "@Default fits only an ordinary property that is a string, number, boolean, enum, UUID or time.");
      return null;
    }
    try {
      return parser.apply(given.value());
    } catch (RuntimeException e) {
      problems.add(
          member.label(),
          "its default \"%s\" is not a value of %s."
              .formatted(given.value(), Names.simple(member.type())));
      return null;
    }
  }

  private static void require(boolean fits, Member member, Role role, String expected) {
    if (!fits) {
      throw refuse(
          member,
          "%s needs %s, but the property is %s."
              .formatted(role.annotationName(), expected, Names.simple(member.type())));
    }
  }

  private static MappingException refuse(Member member, String problem) {
    return new MappingException("Cannot map " + member.label() + ": " + problem);
  }

  /** Whether values of the type go in one column as they are, rather than being taken apart. */
  public boolean isSingleValue(TypeToken<?> type) {
    Class<?> raw = type.wrap().getRawType();
    return raw.isArray()
        || raw.getName().startsWith("java.")
        || conversions.converterFor(type) != null
        || conversions.codecs().defaultType(raw) != null;
  }
}
