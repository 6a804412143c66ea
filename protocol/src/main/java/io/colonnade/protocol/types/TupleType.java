package io.colonnade.protocol.types;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The type {@code tuple<...>}. It is always frozen, and so freezes its fields. */
public record TupleType(List<CqlType> fieldTypes) implements FieldsType {
  public TupleType {
    fieldTypes = fieldTypes.stream().map(CqlType::freeze).toList();
  }

  @Override
  public String cqlName() {
    return fieldTypes.stream().map(CqlType::cqlName).collect(joining(", ", "frozen<tuple<", ">>"));
  }

  @Override
  public String toString() {
    return cqlName();
  }
}
