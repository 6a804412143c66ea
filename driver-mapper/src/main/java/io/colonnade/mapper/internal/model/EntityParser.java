package io.colonnade.mapper.internal.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.reflect.TypeToken;
import io.colonnade.driver.Ttl;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.RemainingTtl;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.TimeToLive;
import io.colonnade.mapper.WriteTime;
import io.colonnade.protocol.types.NativeType;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an annotated class into an {@link Entity}, and checks the rules that span its properties.
 */
public final class EntityParser {
  private final Class<?> type;
  private final Problems problems;
  private final Structs structs;
  private final Map<Property, Property> observed = new HashMap<>();

  private EntityParser(Class<?> type, Conversions conversions, Problems problems) {
    this.type = type;
    this.problems = problems;
    this.structs = new Structs(conversions, problems);
  }

  /** Whether the class says that it maps to a table. */
  public static boolean isEntity(Class<?> type) {
    return type.isAnnotationPresent(ColumnFamily.class)
        || type.isAnnotationPresent(SuperColumnFamily.class);
  }

  /** The class's entity. Throws one {@link MappingException} with all its problems. */
  public static Entity parse(
      Class<?> type, @Nullable String defaultKeyspace, Conversions conversions) {
    Problems problems = new Problems();
    Entity entity = new EntityParser(type, conversions, problems).entity(defaultKeyspace);
    problems.throwIfAny(type);
    return entity;
  }

  private Entity entity(@Nullable String defaultKeyspace) {
    Struct struct = structs.of(TypeToken.of(type));
    List<Property> values = struct.with(Role.VALUE, Role.COUNTER);
    observe(struct);
    Property map = atMostOne(struct, Role.SUPER_COLUMNS);
    Entity entity =
        new Entity(
            struct,
            keyspace(defaultKeyspace),
            table(),
            ordered(struct, Role.KEY),
            ordered(struct, Role.NAME),
            values,
            atMostOne(struct, Role.VERSION),
            map == null ? null : joined(map),
            observed,
            ttl());
    checkFamily(entity, map != null);
    checkKeys(entity);
    checkCounters(entity);
    Consistencies.check(type, type.getSimpleName(), problems);
    structs.checkDistinct(entity.selected());
    for (Property property : entity.selected()) {
      if (List.of(Entity.EXISTS_COLUMN, Entity.WRITERS_COLUMN).contains(property.column())) {
        problems.add(
            property.label(),
            "the column " + property.column() + " is the mapper's own. Name another with @Column.");
      }
    }
    return entity;
  }

  private String table() {
    String given = annotated(ColumnFamily::value, SuperColumnFamily::value);
    return checkName("table", given.isEmpty() ? Names.snakeCase(type.getSimpleName()) : given);
  }

  private String keyspace(@Nullable String defaultKeyspace) {
    String given = annotated(ColumnFamily::keyspace, SuperColumnFamily::keyspace);
    if (!given.isEmpty()) {
      return checkName("keyspace", given);
    }
    if (defaultKeyspace == null) {
      add(
          "it has no keyspace. Give one to Mapper.Builder.keyspace, to the session, or in the class's annotation.");
      return "";
    }
    return defaultKeyspace;
  }

  private String annotated(
      Function<ColumnFamily, String> ofPlain, Function<SuperColumnFamily, String> ofSuper) {
    ColumnFamily plain = type.getAnnotation(ColumnFamily.class);
    SuperColumnFamily family = type.getAnnotation(SuperColumnFamily.class);
    return plain != null ? ofPlain.apply(plain) : family != null ? ofSuper.apply(family) : "";
  }

  private String checkName(String kind, String name) {
    if (!Names.isTableName(name)) {
      add(
          "\"%s\" cannot name a %s. Give 1 to 48 ASCII letters, digits and underscores in the class's annotation."
              .formatted(name, kind));
    }
    return name;
  }

  private @Nullable Ttl ttl() {
    TimeToLive given = type.getAnnotation(TimeToLive.class);
    try {
      return given == null ? null : Ttl.of(given.unit().getDuration().multipliedBy(given.value()));
    } catch (IllegalArgumentException | ArithmeticException e) {
      add("its @TimeToLive must be positive and at most 20 years.");
      return null;
    }
  }

  private static List<Property> ordered(Struct struct, Role role) {
    return struct.with(role).stream()
        .sorted(Comparator.comparingInt(EntityParser::position))
        .toList();
  }

  private static int position(Property property) {
    Key key = property.member().annotation(Key.class);
    return key != null
        ? key.value()
        : requireNonNull(property.member().annotation(SuperColumnName.class)).value();
  }

  private @Nullable Property atMostOne(Struct struct, Role role) {
    List<Property> found = struct.with(role);
    if (found.size() > 1) {
      add(
          "%s is on %s. Keep it on one."
              .formatted(
                  role.annotationName(),
                  found.stream().map(Property::name).collect(joining(" and "))));
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private void observe(Struct struct) {
    for (Property property : struct.with(Role.WRITE_TIME, Role.REMAINING_TTL)) {
      WriteTime writeTime = property.member().annotation(WriteTime.class);
      String name =
          writeTime != null
              ? writeTime.value()
              : requireNonNull(property.member().annotation(RemainingTtl.class)).value();
      struct.with(Role.VALUE, Role.VERSION).stream()
          .filter(
              target ->
                  !target.cqlType().isMultiCell() && (name.isEmpty() || name.equals(target.name())))
          .findFirst()
          .ifPresentOrElse(
              target -> observed.put(property, target),
              () ->
                  problems.add(
                      property.label(),
                      "%s must name a property of its class that is stored as one cell, and \"%s\" is none. Keys, counters and dynamic columns do not qualify."
                          .formatted(property.role().annotationName(), name)));
    }
  }

  private @Nullable Joined joined(Property map) {
    TypeToken<?> mapType = map.member().type();
    if (!Map.class.isAssignableFrom(mapType.getRawType()) || map.absent() == null) {
      problems.add(
          map.label(),
          "@SuperColumns needs a Map or a SortedMap, but the property is " + map.typeName() + ".");
      return null;
    }
    TypeToken<?> name = Generics.argument(mapType, Map.class, 0);
    if (map.absent() instanceof SortedMap<?, ?>
        && !Comparable.class.isAssignableFrom(name.getRawType())) {
      problems.add(
          map.label(),
          Names.simple(name) + " is not Comparable. A plain Map keeps the stored order.");
    }
    try {
      return joined(map, name, Generics.argument(mapType, Map.class, 1));
    } catch (MappingException e) {
      problems.add(e);
      return null;
    }
  }

  private Joined joined(Property map, TypeToken<?> name, TypeToken<?> value) {
    Struct nameStruct = structs.isSingleValue(name) ? null : structs.of(name);
    if (nameStruct != null && nameStruct.with(Role.NAME).isEmpty()) {
      nameStruct = null;
    }
    Struct valueStruct = structs.isSingleValue(value) ? null : structs.of(value);
    if (nameStruct != null) {
      allowOnly(
          nameStruct,
          "every property of a super column's name needs @SuperColumnName or @Transient.",
          Role.NAME,
          Role.TRANSIENT);
    }
    if (valueStruct != null) {
      allowOnly(
          valueStruct,
          "a super column holds only ordinary and dynamic columns. Its name is the map's key.",
          Role.VALUE,
          Role.WRITE_TIME,
          Role.REMAINING_TTL,
          Role.TRANSIENT);
      observe(valueStruct);
    }
    // The map's own annotations describe its key, which is the column that bears its name.
    Member key = Member.standingAlone(map.label(), map.name(), name, map.member().declarations());
    return new Joined(
        map,
        nameStruct != null
            ? ordered(nameStruct, Role.NAME)
            : List.of(structs.property(key, Role.NAME, map.column())),
        nameStruct,
        valueStruct != null
            ? valueStruct.properties()
            : List.of(structs.value(map.label(), map.column() + "_value", value)),
        valueStruct);
  }

  private void allowOnly(Struct struct, String problem, Role... roles) {
    List<Property> allowed = struct.with(roles);
    struct.properties().stream()
        .filter(property -> !allowed.contains(property))
        .forEach(property -> problems.add(property.label(), problem));
  }

  private void checkFamily(Entity entity, boolean hasMap) {
    boolean plain = type.isAnnotationPresent(ColumnFamily.class);
    boolean hasNames = !entity.names().isEmpty();
    if (plain == type.isAnnotationPresent(SuperColumnFamily.class)) {
      add("it needs one of @ColumnFamily and @SuperColumnFamily.");
    } else if (plain && (hasNames || hasMap)) {
      add("it has super columns. Make it a @SuperColumnFamily.");
    } else if (!plain && hasNames == hasMap) {
      add(
          "a @SuperColumnFamily needs either @SuperColumnName properties or one @SuperColumns map.");
    }
  }

  private void checkKeys(Entity entity) {
    if (entity.keys().isEmpty()) {
      add("it has no row key. Mark a property with @Key.");
    }
    for (Property key :
        Stream.concat(entity.keys().stream(), entity.clustering().stream()).toList()) {
      if (key.cqlType().isMultiCell() || key.cqlType().containsDuration()) {
        problems.add(
            key.label(), "a key cannot be a duration, or a collection that is not frozen.");
      }
      Class<?> javaType = key.member().type().getRawType();
      if (key.role() == Role.NAME
          && key.cqlType() == NativeType.TEXT
          && List.of(OffsetDateTime.class, ZonedDateTime.class, OffsetTime.class)
              .contains(javaType)) {
        problems.add(
            key.label(),
            "a time with an offset is stored as text, which does not sort by time. Use an Instant.");
      }
    }
  }

  private void checkCounters(Entity entity) {
    if (entity.hasCounters()) {
      allowOnly(
          entity.struct(),
          "a class with a @Counter holds only keys and counters. Move this to another class.",
          Role.KEY,
          Role.NAME,
          Role.COUNTER,
          Role.TRANSIENT);
      if (entity.ttl() != null) {
        add("counters cannot expire. Remove its @TimeToLive.");
      }
    }
  }

  private void add(String problem) {
    problems.add(type.getSimpleName(), problem);
  }
}
