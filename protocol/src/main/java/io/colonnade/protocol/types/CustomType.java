package io.colonnade.protocol.types;

import io.colonnade.protocol.Identifiers;

/** A type that a Cassandra server knows only by its Java class. Its values are opaque bytes. */
public record CustomType(String className) implements CqlType {
  @Override
  public String cqlName() {
    return Identifiers.literal(className);
  }

  @Override
  public void check(byte[] bytes, int offset, int length) {}

  @Override
  public String toString() {
    return cqlName();
  }
}
