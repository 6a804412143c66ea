package io.colonnade.protocol.types;

import java.util.List;

/** The type {@code map<key, value>}. */
public record MapType(CqlType key, CqlType value, boolean frozen) implements CollectionType {
  @Override
  public String cqlName() {
    String name = "map<" + key.cqlName() + ", " + value.cqlName() + ">";
    return frozen ? "frozen<" + name + ">" : name;
  }

  @Override
  public CqlType partType(int index) {
    return index % 2 == 0 ? key : value;
  }

  @Override
  public int partsPerEntry() {
    return 2;
  }

  @Override
  public List<CqlType> children() {
    return List.of(key, value);
  }

  @Override
  public MapType freeze() {
    return new MapType(key.freeze(), value.freeze(), true);
  }

  @Override
  public String toString() {
    return cqlName();
  }
}
