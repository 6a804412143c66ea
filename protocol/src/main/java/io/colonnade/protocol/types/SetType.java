package io.colonnade.protocol.types;

import java.util.List;

/** The type {@code set<element>}. */
public record SetType(CqlType element, boolean frozen) implements CollectionType {
  @Override
  public String cqlName() {
    String name = "set<" + element.cqlName() + ">";
    return frozen ? "frozen<" + name + ">" : name;
  }

  @Override
  public CqlType partType(int index) {
    return element;
  }

  @Override
  public List<CqlType> children() {
    return List.of(element);
  }

  @Override
  public SetType freeze() {
    return new SetType(element.freeze(), true);
  }

  @Override
  public String toString() {
    return cqlName();
  }
}
