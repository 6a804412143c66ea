package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;

/** The last column that had a name. It limits what may be added under that name. */
public record DroppedColumn(ColumnDefinition definition, long droppedAtMicros) {
  public String name() {
    return definition.name();
  }

  void writeTo(BinaryWriter out) {
    definition.writeTo(out);
    out.writeLong(droppedAtMicros);
  }

  static DroppedColumn readFrom(BinaryReader in) {
    return new DroppedColumn(ColumnDefinition.readFrom(in), in.readLong());
  }
}
