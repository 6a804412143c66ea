package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.FormatException;
import java.util.function.Function;

/** The versioned binary forms of a whole schema and of one change. */
public final class SchemaCodec {
  private static final int FORMAT_VERSION = 1;

  /** A change's tag is its position here, so new kinds go at the end. */
  private static final ImmutableList<Kind> KINDS =
      ImmutableList.of(
          new Kind(KeyspaceChange.Create.class, KeyspaceChange.Create::readFrom),
          new Kind(KeyspaceChange.Alter.class, KeyspaceChange.Alter::readFrom),
          new Kind(KeyspaceChange.Drop.class, KeyspaceChange.Drop::readFrom),
          new Kind(TableChange.Create.class, TableChange.Create::readFrom),
          new Kind(TableChange.Alter.class, TableChange.Alter::readFrom),
          new Kind(TableChange.Drop.class, TableChange.Drop::readFrom),
          new Kind(TableChange.Truncate.class, TableChange.Truncate::readFrom),
          new Kind(TableChange.Fence.class, TableChange.Fence::readFrom),
          new Kind(TypeChange.Create.class, TypeChange.Create::readFrom),
          new Kind(TypeChange.AddField.class, TypeChange.AddField::readFrom),
          new Kind(TypeChange.RenameFields.class, TypeChange.RenameFields::readFrom),
          new Kind(TypeChange.Drop.class, TypeChange.Drop::readFrom),
          new Kind(RoleChange.Create.class, RoleChange.Create::readFrom),
          new Kind(RoleChange.Alter.class, RoleChange.Alter::readFrom),
          new Kind(RoleChange.Drop.class, RoleChange.Drop::readFrom),
          new Kind(RoleChange.SetMembership.class, RoleChange.SetMembership::readFrom),
          new Kind(RoleChange.SetPermissions.class, RoleChange.SetPermissions::readFrom),
          new Kind(TableChange.Restore.class, TableChange.Restore::readFrom));

  public static final Codec<Schema> SCHEMA =
      Codec.of(SchemaCodec::writeSchema, SchemaCodec::readSchema);
  public static final Codec<SchemaChange> CHANGE =
      Codec.of(SchemaCodec::writeChange, SchemaCodec::readChange);

  private record Kind(
      Class<? extends SchemaChange> type, Function<BinaryReader, SchemaChange> reader) {}

  private SchemaCodec() {}

  private static void writeSchema(Schema schema, BinaryWriter out) {
    schema.writeTo(out.writeByte(FORMAT_VERSION));
  }

  private static Schema readSchema(BinaryReader in) {
    in.readVersion("a schema", FORMAT_VERSION);
    return Schema.readFrom(in);
  }

  private static void writeChange(SchemaChange change, BinaryWriter out) {
    int tag = Iterables.indexOf(KINDS, kind -> kind.type().isInstance(change));
    change.writeTo(out.writeByte(FORMAT_VERSION).writeByte(tag));
  }

  private static SchemaChange readChange(BinaryReader in) {
    in.readVersion("a schema change", FORMAT_VERSION);
    int tag = in.readByte();
    if (tag < 0 || tag >= KINDS.size()) {
      throw new FormatException("Unknown kind of schema change: " + tag);
    }
    return KINDS.get(tag).reader().apply(in);
  }
}
