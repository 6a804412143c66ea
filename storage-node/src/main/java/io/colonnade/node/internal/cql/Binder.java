package io.colonnade.node.internal.cql;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a request's values against a statement's markers, so that terms can trust them. */
final class Binder {
  private final Statement statement;
  private final List<ColumnSpec> markers;
  private final CqlType[] types;
  private final boolean[] needsSorting;

  Binder(Statement statement) {
    this.statement = statement;
    markers = statement.variables().specs();
    types = markers.stream().map(ColumnSpec::type).toArray(CqlType[]::new);
    needsSorting = new boolean[types.length];
    for (int i = 0; i < types.length; i++) {
      needsSorting[i] = Composites.hasSortedPart(types[i]);
    }
  }

  /**
   * Returns a value for each marker, with sets and maps sorted. It may reuse the array.
   *
   * @param names the name of each value, or none if they are in the markers' order
   */
  byte[] @Nullable [] bind(byte[] @Nullable [] given, List<String> names) {
    byte[] @Nullable [] values = names.isEmpty() ? given : byName(given, names);
    if (values.length != types.length) {
      throw invalid(
          "The statement has " + types.length + " markers, but " + values.length + " values came");
    }
    for (int i = 0; i < values.length; i++) {
      byte[] value = values[i];
      if (value != null && value != QueryOptions.UNSET) {
        values[i] = check(i, value);
      }
    }
    return values;
  }

  private byte[] check(int index, byte[] value) {
    try {
      if (types[index] instanceof ListType list && statement.admitsNullElements(index)) {
        return checkElements(list.element(), value);
      }
      types[index].validate(value);
    } catch (CqlException e) {
      throw invalid("Bad value for " + markers.get(index).name() + ": " + e.getMessage());
    }
    return needsSorting[index] ? Composites.sort(types[index], value) : value;
  }

  private static byte[] checkElements(CqlType type, byte[] list) {
    byte[] @Nullable [] elements = Composites.nullableElements(list);
    for (int i = 0; i < elements.length; i++) {
      if (elements[i] != null) {
        type.validate(elements[i]);
        elements[i] = Composites.sort(type, elements[i]);
      }
    }
    return Composites.nullableList(elements);
  }

  private byte[] @Nullable [] byName(byte[] @Nullable [] given, List<String> names) {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      positions.putIfAbsent(names.get(i), i);
    }
    byte[] @Nullable [] values = new byte[types.length][];
    for (int i = 0; i < values.length; i++) {
      Integer position = positions.get(markers.get(i).name());
      if (position == null) {
        throw invalid("No value is named " + markers.get(i).name());
      }
      values[i] = given[position];
    }
    return values;
  }
}
