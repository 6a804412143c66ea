package io.colonnade.node.internal.cql.ddl.options;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cql.parse.CqlParser.PropertyContext;
import io.colonnade.node.internal.cql.parse.CqlParser.PropertyEntryContext;
import io.colonnade.node.internal.cql.parse.CqlParser.PropertyMapContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.CqlException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The {@code name = value} pairs of a {@code WITH} clause. A value of the wrong shape is a syntax
 * error.
 */
public final class Properties {
  private static final Set<String> TRUE = Set.of("1", "true", "yes");
  private static final Set<String> FALSE = Set.of("0", "false", "no");

  private final Map<String, PropertyContext> byName = new LinkedHashMap<>();

  public Properties(List<PropertyContext> properties) {
    for (PropertyContext property : properties) {
      String name = Names.of(property.name());
      if (byName.put(name, property) != null) {
        throw CqlException.syntax("The option " + name + " is given twice");
      }
    }
  }

  void requireOnly(Set<String> known) {
    for (String name : byName.keySet()) {
      if (!known.contains(name)) {
        throw CqlException.syntax(
            "Unknown option "
                + name
                + ". The options are "
                + String.join(", ", new TreeSet<>(known)));
      }
    }
  }

  boolean has(String name) {
    return byName.containsKey(name);
  }

  String text(String name) {
    PropertyContext property = requireNonNull(byName.get(name));
    if (property.propertyMap() != null) {
      throw CqlException.syntax("The option " + name + " takes a single value, not a map");
    }
    return Names.content(property.getStop());
  }

  /** The sub-options, in a map that the caller may change. */
  SortedMap<String, String> map(String name) {
    PropertyMapContext map = requireNonNull(byName.get(name)).propertyMap();
    if (map == null) {
      throw CqlException.syntax("The option " + name + " takes a map, such as {'key': 'value'}");
    }
    SortedMap<String, String> entries = new TreeMap<>();
    for (PropertyEntryContext entry : map.propertyEntry()) {
      String key = Names.content(entry.key.getStart());
      if (entries.put(key, Names.content(entry.value.getStart())) != null) {
        throw CqlException.syntax("The option " + name + " gives '" + key + "' twice");
      }
    }
    return entries;
  }

  boolean flag(String name) {
    String value = text(name).toLowerCase(Locale.ROOT);
    if (!TRUE.contains(value) && !FALSE.contains(value)) {
      throw wrong(name, "true or false");
    }
    return TRUE.contains(value);
  }

  int integer(String name) {
    try {
      return Integer.parseInt(text(name));
    } catch (NumberFormatException e) {
      throw wrong(name, "an int");
    }
  }

  double number(String name) {
    try {
      return Double.parseDouble(text(name));
    } catch (NumberFormatException e) {
      throw wrong(name, "a number");
    }
  }

  private CqlException wrong(String name, String expected) {
    return CqlException.syntax(
        "The option "
            + name
            + " must be "
            + expected
            + ", not '"
            + Syntax.abbreviate(text(name))
            + "'");
  }
}
