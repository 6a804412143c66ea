package io.colonnade.mapper.internal.model;

import io.colonnade.driver.Ttl;
import io.colonnade.protocol.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class that maps to a table.
 *
 * @param keys the row key, in order
 * @param names the super column names that complete the entity's key, in order
 * @param values its other stored properties, without the version
 * @param observed for each write time or TTL property, the property that it reports on
 */
public record Entity(
    Struct struct,
    String keyspace,
    String table,
    List<Property> keys,
    List<Property> names,
    List<Property> values,
    @Nullable Property version,
    @Nullable Joined joined,
    Map<Property, Property> observed,
    @Nullable Ttl ttl) {

  /**
   * The hidden column that says that a joined or versioned entity exists. Only a write of the whole
   * entity sets it, so its TTL is the entity's.
   */
  public static final String EXISTS_COLUMN = "colonnade_exists";

  /** The hidden column in which a versioned entity records its latest writers. */
  public static final String WRITERS_COLUMN = "colonnade_writers";

  /** The version of a row that was written before its class had one. */
  public static final long NO_VERSION = -1;

  /** The class's simple name. */
  public String name() {
    return struct.javaType().getSimpleName();
  }

  /** The table with its keyspace, as CQL. */
  public String tableCql() {
    return Identifiers.quoteIfNeeded(keyspace) + "." + Identifiers.quoteIfNeeded(table);
  }

  /** The row key and then the super column names that identify one entity. */
  public List<Property> fullKey() {
    return Stream.concat(keys.stream(), names.stream()).toList();
  }

  /** The table's clustering columns. */
  public List<Property> clustering() {
    return joined != null ? joined.names() : names;
  }

  public boolean hasExistsColumn() {
    return version != null || joined != null;
  }

  public boolean hasCounters() {
    return !struct.with(Role.COUNTER).isEmpty();
  }

  /** Every property that has a name in a result, the super columns' included. */
  public List<Property> selected() {
    List<Property> all = new ArrayList<>(struct.properties());
    if (joined != null) {
      all.addAll(joined.names());
      all.addAll(joined.values());
    }
    all.removeIf(
        property -> property.role() == Role.TRANSIENT || property.role() == Role.SUPER_COLUMNS);
    return all;
  }

  public boolean runsUserCode() {
    return selected().stream().anyMatch(Property::runsUserCode);
  }
}
