package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.types.CqlType;

/** A column as it is declared, before its table gives it an id and a position. */
public record ColumnDefinition(String name, CqlType type, Column.Kind kind, boolean descending) {
  public ColumnDefinition(String name, CqlType type, Column.Kind kind) {
    this(name, type, kind, false);
  }

  void writeTo(BinaryWriter out) {
    TypeCodec.write(type, out.writeString(name));
    out.writeEnum(kind).writeBoolean(descending);
  }

  static ColumnDefinition readFrom(BinaryReader in) {
    return new ColumnDefinition(
        in.readString(), TypeCodec.read(in), in.readEnum(Column.Kind.values()), in.readBoolean());
  }
}
