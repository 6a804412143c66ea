package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.types.CqlType;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Creates, alters, empties or drops a table. */
public sealed interface TableChange extends SchemaChange {

  private static void requireUnusedId(Schema schema, UUID id) {
    for (Table other : schema.tables()) {
      if (other.id().equals(id)) {
        throw alreadyExists(other.keyspace(), other.name(), "already has the id " + id);
      }
    }
  }

  private static CqlException alreadyExists(String keyspace, String table, String problem) {
    return new CqlException(
        new ErrorDetail.AlreadyExists(keyspace, table),
        "Table " + keyspace + "." + table + " " + problem);
  }

  /**
   * Creates a table, and gives the role {@code creator}, if any, every permission on it.
   *
   * @param columns with distinct names, the key columns in key order
   */
  record Create(
      String keyspace,
      String table,
      boolean ifNotExists,
      UUID id,
      List<ColumnDefinition> columns,
      TableOptions options,
      @Nullable String creator)
      implements TableChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      Keyspace parent = schema.requireKeyspace(keyspace);
      if (parent.table(table) != null) {
        if (ifNotExists) {
          return schema;
        }
        throw alreadyExists(keyspace, table, "already exists");
      }
      requireUnusedId(schema, id);
      Table.Builder builder =
          Table.builder(keyspace, table).id(id).storageId(epoch).changedAt(epoch).options(options);
      for (ColumnDefinition column : columns) {
        CqlType type = parent.resolve(column.type());
        builder.add(new ColumnDefinition(column.name(), type, column.kind(), column.descending()));
      }
      Table created = builder.build();
      TableRules.checkNew(created);
      return schema
          .with(created)
          .with(schema.roles().withOwner(creator, Resource.table(keyspace, table)));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeString(table).writeBoolean(ifNotExists).writeUuid(id);
      options.writeTo(out.writeList(columns, ColumnDefinition::writeTo));
      Binary.writeOptional(creator, out);
    }

    static Create readFrom(BinaryReader in) {
      return new Create(
          in.readString(),
          in.readString(),
          in.readBoolean(),
          in.readUuid(),
          in.readList(ColumnDefinition::readFrom),
          TableOptions.readFrom(in),
          Binary.readOptionalString(in));
    }
  }

  /**
   * Installs a table of another cluster with its id and column ids, so that its stored rows can be
   * copied in. It does nothing if that very table is already here.
   *
   * @param source that cluster's keyspace, with no other table
   */
  record Restore(Keyspace source) implements TableChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      Table table = source.tables().values().iterator().next();
      Keyspace parent = schema.requireKeyspace(source.name());
      Table existing = parent.table(table.name());
      if (existing != null) {
        if (existing.id().equals(table.id())) {
          return schema;
        }
        throw alreadyExists(
            source.name(), table.name(), "exists, but is not the one being restored");
      }
      requireUnusedId(schema, table.id());
      for (Column column : table.columns()) {
        if (!parent.resolve(column.type()).equals(column.type())) {
          throw CqlException.invalid(
              "Cannot restore " + table + ": " + column.type() + " is defined differently here");
        }
      }
      return schema.with(table.toBuilder().storageId(epoch).changedAt(epoch).build());
    }

    @Override
    public void writeTo(BinaryWriter out) {
      source.writeTo(out);
    }

    static Restore readFrom(BinaryReader in) {
      return new Restore(Keyspace.readFrom(in));
    }
  }

  /** Changes a table's columns or options. */
  record Alter(String keyspace, String table, boolean ifExists, Alteration alteration)
      implements TableChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.table(keyspace, table) == null) {
        return schema;
      }
      Table old = schema.requireTable(keyspace, table);
      Table.Builder builder = old.toBuilder().changedAt(epoch);
      alteration.applyTo(builder, old, schema.requireKeyspace(keyspace));
      Table altered = builder.build();
      return SchemaDiff.looksTheSame(old, altered) ? schema : schema.with(altered);
    }

    @Override
    public void writeTo(BinaryWriter out) {
      alteration.writeTo(out.writeString(keyspace).writeString(table).writeBoolean(ifExists));
    }

    static Alter readFrom(BinaryReader in) {
      return new Alter(in.readString(), in.readString(), in.readBoolean(), Alteration.readFrom(in));
    }
  }

  /** Drops a table and the permissions on it. */
  record Drop(String keyspace, String table, boolean ifExists) implements TableChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.table(keyspace, table) == null) {
        return schema;
      }
      Table dropped = schema.requireTable(keyspace, table);
      Keyspace parent = schema.requireKeyspace(keyspace);
      return schema
          .with(parent.withTables(SortedMaps.without(parent.tables(), dropped.name())))
          .with(schema.roles().withoutGrantsWithin(Resource.table(keyspace, table)));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeString(table).writeBoolean(ifExists);
    }

    static Drop readFrom(BinaryReader in) {
      return new Drop(in.readString(), in.readString(), in.readBoolean());
    }
  }

  /**
   * Empties a table by giving it a fresh storage id. Replicas that are down, hints and Paxos state
   * all still name the old id, so none of them can bring a row back.
   */
  record Truncate(String keyspace, String table) implements TableChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      Table old = schema.requireTable(keyspace, table);
      return schema.with(old.toBuilder().storageId(epoch).changedAt(epoch).build());
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeString(table);
    }

    static Truncate readFrom(BinaryReader in) {
      return new Truncate(in.readString(), in.readString());
    }
  }

  /**
   * Raises a table's {@link Table#epoch()} and nothing else, so that replicas refuse requests that
   * were begun earlier. Clients see no change. It does nothing if the table is gone.
   */
  record Fence(long storageId) implements TableChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      Table old = schema.tableByStorageId(storageId);
      return old == null ? schema : schema.with(old.toBuilder().fencedAt(epoch).build());
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeVarLong(storageId);
    }

    static Fence readFrom(BinaryReader in) {
      return new Fence(in.readVarLong());
    }
  }
}
