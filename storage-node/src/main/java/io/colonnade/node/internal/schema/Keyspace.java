package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableSortedMap;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.ReplicationStrategy;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable keyspace.
 *
 * @param durableWrites kept and shown only: every write is durable
 * @param epoch the epoch at which it was created or its replication last changed
 * @param types its user types, none of them frozen
 */
public record Keyspace(
    String name,
    ReplicationStrategy replication,
    boolean durableWrites,
    long epoch,
    ImmutableSortedMap<String, UserType> types,
    ImmutableSortedMap<String, Table> tables) {

  static Keyspace empty(
      String name, ReplicationStrategy replication, boolean durableWrites, long epoch) {
    return new Keyspace(
        name, replication, durableWrites, epoch, ImmutableSortedMap.of(), ImmutableSortedMap.of());
  }

  public @Nullable Table table(String tableName) {
    return tables.get(tableName);
  }

  public @Nullable UserType type(String typeName) {
    return types.get(typeName);
  }

  /** The user types by name, except that each comes after those that it uses. */
  public List<UserType> typesInDependencyOrder() {
    Map<String, UserType> ordered = new LinkedHashMap<>();
    types.values().forEach(type -> addAfterDependencies(type, ordered));
    return List.copyOf(ordered.values());
  }

  /**
   * The changes that, in order, install this keyspace in another cluster, ready for its stored
   * rows. They can be run again, and leave a keyspace of this name with the replication that it
   * has.
   */
  public List<SchemaChange> recreate() {
    List<SchemaChange> changes = new ArrayList<>();
    changes.add(new KeyspaceChange.Create(name, true, replication, durableWrites, null));
    for (UserType type : typesInDependencyOrder()) {
      changes.add(
          new TypeChange.Create(name, type.name(), true, type.fieldNames(), type.fieldTypes()));
    }
    for (Table table : tables.values()) {
      changes.add(new TableChange.Restore(withTables(ImmutableSortedMap.of(table.name(), table))));
    }
    return changes;
  }

  private void addAfterDependencies(UserType type, Map<String, UserType> ordered) {
    if (!ordered.containsKey(type.name())) {
      for (CqlType field : type.fieldTypes()) {
        Types.userTypesIn(field).forEach(used -> addAfterDependencies(requireType(used), ordered));
      }
      ordered.put(type.name(), type);
    }
  }

  /** {@code type}, with each user type in it replaced by this keyspace's type of that name. */
  CqlType resolve(CqlType type) {
    return Types.replaceUserTypes(
        type, used -> used.frozen() ? requireType(used.name()).freeze() : requireType(used.name()));
  }

  UserType requireType(String typeName) {
    UserType type = types.get(typeName);
    if (type == null) {
      throw CqlException.invalid("Type " + name + "." + typeName + " does not exist");
    }
    return type;
  }

  Keyspace with(Table table) {
    return withTables(SortedMaps.with(tables, table.name(), table));
  }

  Keyspace with(UserType type) {
    return withTypes(SortedMaps.with(types, type.name(), type));
  }

  Keyspace withTables(ImmutableSortedMap<String, Table> newTables) {
    return new Keyspace(name, replication, durableWrites, epoch, types, newTables);
  }

  Keyspace withTypes(ImmutableSortedMap<String, UserType> newTypes) {
    return new Keyspace(name, replication, durableWrites, epoch, newTypes, tables);
  }

  void writeTo(BinaryWriter out) {
    writeReplication(replication, out.writeString(name));
    out.writeBoolean(durableWrites).writeVarLong(epoch);
    out.writeList(typesInDependencyOrder(), TypeCodec::writeDefinition);
    out.writeList(tables.values(), Table::writeTo);
  }

  static Keyspace readFrom(BinaryReader in) {
    Keyspace keyspace =
        empty(in.readString(), readReplication(in), in.readBoolean(), in.readVarLong());
    for (UserType type : in.readList(TypeCodec::readDefinition)) {
      keyspace = keyspace.with(Types.mapFields(type, keyspace::resolve));
    }
    Keyspace withTypes = keyspace;
    List<Table> tables = in.readList(item -> Table.readFrom(item, withTypes));
    return keyspace.withTables(SortedMaps.index(tables, Table::name));
  }

  static void writeReplication(ReplicationStrategy replication, BinaryWriter out) {
    Binary.writeStrings(replication.options(), out);
  }

  static ReplicationStrategy readReplication(BinaryReader in) {
    Map<String, String> options = Binary.readStrings(in);
    return ReplicationStrategy.fromOptions(options)
        .orElseThrow(() -> new FormatException("Unknown replication in the schema: " + options));
  }
}
