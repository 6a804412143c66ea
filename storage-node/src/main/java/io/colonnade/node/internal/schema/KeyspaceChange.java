package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Creates, alters or drops a keyspace. */
public sealed interface KeyspaceChange extends SchemaChange {
  String keyspace();

  /** Creates a keyspace, and gives the role {@code creator}, if any, every permission on it. */
  record Create(
      String keyspace,
      boolean ifNotExists,
      ReplicationStrategy replication,
      boolean durableWrites,
      @Nullable String creator)
      implements KeyspaceChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (schema.keyspace(keyspace) != null) {
        if (ifNotExists) {
          return schema;
        }
        throw new CqlException(
            new ErrorDetail.AlreadyExists(keyspace, ""),
            "Keyspace " + keyspace + " already exists");
      }
      return schema
          .with(Keyspace.empty(keyspace, replication, durableWrites, epoch))
          .with(schema.roles().withOwner(creator, Resource.keyspace(keyspace)));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      Keyspace.writeReplication(replication, out.writeString(keyspace).writeBoolean(ifNotExists));
      Binary.writeOptional(creator, out.writeBoolean(durableWrites));
    }

    static Create readFrom(BinaryReader in) {
      return new Create(
          in.readString(),
          in.readBoolean(),
          Keyspace.readReplication(in),
          in.readBoolean(),
          Binary.readOptionalString(in));
    }
  }

  /** Replaces the settings that are not null. */
  record Alter(
      String keyspace,
      boolean ifExists,
      @Nullable ReplicationStrategy replication,
      @Nullable Boolean durableWrites)
      implements KeyspaceChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.keyspace(keyspace) == null) {
        return schema;
      }
      Keyspace old = schema.requireKeyspace(keyspace);
      ReplicationStrategy newReplication =
          Objects.requireNonNullElse(replication, old.replication());
      boolean durable = Objects.requireNonNullElse(durableWrites, old.durableWrites());
      boolean moves = !newReplication.equals(old.replication());
      if (!moves && durable == old.durableWrites()) {
        return schema;
      }
      return schema.with(
          new Keyspace(
              keyspace,
              newReplication,
              durable,
              moves ? epoch : old.epoch(),
              old.types(),
              old.tables()));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeBoolean(ifExists).writeBoolean(replication != null);
      if (replication != null) {
        Keyspace.writeReplication(replication, out);
      }
      Binary.writeOptional(durableWrites, out);
    }

    static Alter readFrom(BinaryReader in) {
      return new Alter(
          in.readString(),
          in.readBoolean(),
          in.readBoolean() ? Keyspace.readReplication(in) : null,
          Binary.readOptionalBoolean(in));
    }
  }

  /** Drops a keyspace with its tables and types, and the permissions on all of them. */
  record Drop(String keyspace, boolean ifExists) implements KeyspaceChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.keyspace(keyspace) == null) {
        return schema;
      }
      return schema
          .without(schema.requireKeyspace(keyspace))
          .with(schema.roles().withoutGrantsWithin(Resource.keyspace(keyspace)));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeBoolean(ifExists);
    }

    static Drop readFrom(BinaryReader in) {
      return new Drop(in.readString(), in.readBoolean());
    }
  }
}
