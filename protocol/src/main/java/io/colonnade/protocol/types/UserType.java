package io.colonnade.protocol.types;

import io.colonnade.protocol.Identifiers;
import java.util.List;

/** A user-defined type. Names are exact: neither quoted nor folded. */
public record UserType(
    String keyspace, String name, List<String> fieldNames, List<CqlType> fieldTypes, boolean frozen)
    implements FieldsType {

  public UserType {
    fieldNames = List.copyOf(fieldNames);
    fieldTypes = List.copyOf(fieldTypes);
  }

  @Override
  public String cqlName() {
    String quoted = Identifiers.quoteIfNeeded(name);
    return frozen ? "frozen<" + quoted + ">" : quoted;
  }

  @Override
  public boolean isMultiCell() {
    return !frozen;
  }

  @Override
  public UserType freeze() {
    List<CqlType> frozenFields = fieldTypes.stream().map(CqlType::freeze).toList();
    return new UserType(keyspace, name, fieldNames, frozenFields, true);
  }

  @Override
  public String toString() {
    return cqlName();
  }
}
