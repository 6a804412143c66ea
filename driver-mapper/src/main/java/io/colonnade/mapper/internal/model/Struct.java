package io.colonnade.mapper.internal.model;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A class whose properties are columns, or the fields of a user type. */
public final class Struct {
  private final Class<?> javaType;
  private final Shape shape;
  private final List<Property> properties;

  Struct(Class<?> javaType, Shape shape, List<Property> properties) {
    this.javaType = javaType;
    this.shape = shape;
    this.properties = List.copyOf(properties);
  }

  public Class<?> javaType() {
    return javaType;
  }

  /** Every property, in declared order. */
  public List<Property> properties() {
    return properties;
  }

  /** The properties with any of these roles, in declared order. */
  public List<Property> with(Role... roles) {
    List<Role> wanted = List.of(roles);
    return properties.stream().filter(property -> wanted.contains(property.role())).toList();
  }

  public boolean runsUserCode() {
    return properties.stream().anyMatch(Property::runsUserCode);
  }

  /** Builds objects. A property with no source is left as the constructor leaves it. */
  public Source builder(Function<Property, @Nullable Source> sources) {
    Map<Member, Property> byMember = new HashMap<>();
    properties.forEach(property -> byMember.put(property.member(), property));
    return shape.builder(member -> sources.apply(requireNonNull(byMember.get(member))));
  }

  /** Makes shallow copies of objects, with another value in one property. */
  public BiFunction<Object, Object, Object> copier(Property changed) {
    record Copy(Object original, Object value) {}
    Source builder =
        builder(
            property ->
                property.equals(changed)
                    ? (from, row) -> changed.present(((Copy) from).value())
                    : (from, row) -> property.member().get(((Copy) from).original()));
    return (original, value) -> requireNonNull(builder.read(new Copy(original, value), 0));
  }
}
