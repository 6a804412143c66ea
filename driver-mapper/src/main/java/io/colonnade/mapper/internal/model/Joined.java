package io.colonnade.mapper.internal.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The super columns of an entity that holds them all in a map.
 *
 * @param map the property that holds them
 * @param names the clustering columns
 * @param nameStruct the class of the map's keys if it has several names, or null if a key is one
 * @param values what a super column holds, with any write times and TTLs
 * @param valueStruct the class of the map's values, or null if a value is one column
 */
public record Joined(
    Property map,
    List<Property> names,
    @Nullable Struct nameStruct,
    List<Property> values,
    @Nullable Struct valueStruct) {

  /** The values that have a column. */
  public List<Property> stored() {
    return values.stream().filter(value -> value.role() == Role.VALUE).toList();
  }

  /** A new, empty map of the declared class. */
  @SuppressWarnings("unchecked") // It is empty, and is filled through the declared types' codecs.
  public Map<Object, Object> newMap() {
    return (Map<Object, Object>) requireNonNull(map.absent());
  }
}
