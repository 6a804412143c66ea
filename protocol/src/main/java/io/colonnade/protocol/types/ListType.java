package io.colonnade.protocol.types;

import java.util.List;

/** The type {@code list<element>}. */
public record ListType(CqlType element, boolean frozen) implements CollectionType {
  @Override
  public String cqlName() {
    String name = "list<" + element.cqlName() + ">";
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
  public ListType freeze() {
    return new ListType(element.freeze(), true);
  }

  @Override
  public String toString() {
    return cqlName();
  }
}
