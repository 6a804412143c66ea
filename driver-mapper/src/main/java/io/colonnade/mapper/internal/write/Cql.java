package io.colonnade.mapper.internal.write;

import static java.util.stream.Collectors.joining;

import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.protocol.Identifiers;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fragments of CQL, with every name quoted. */
public final class Cql {
  private Cql() {}

  /** The property's column. */
  public static String name(Property property) {
    return Identifiers.quoteIfNeeded(property.column());
  }

  /** The columns, with commas between. */
  public static String names(List<Property> properties) {
    return properties.stream().map(Cql::name).collect(joining(", "));
  }

  /** A clause that sets each column equal to a marker. */
  public static String where(List<Property> properties) {
    return properties.stream()
        .map(property -> name(property) + " = ?")
        .collect(joining(" AND ", " WHERE ", ""));
  }

  /** This many markers, with commas between. */
  public static String markers(int count) {
    return String.join(", ", Collections.nCopies(count, "?"));
  }

  /**
   * Puts names in place of the placeholders in a user's CQL. One that is null leaves its
   * placeholder.
   */
  public static String expand(String cql, @Nullable String keyspace, @Nullable Entity entity) {
    String expanded =
        keyspace == null ? cql : cql.replace("{keyspace}", Identifiers.quoteIfNeeded(keyspace));
    return entity == null ? expanded : expanded.replace("{table}", entity.tableCql());
  }
}
