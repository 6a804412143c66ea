package io.colonnade.node.internal.schema;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.primitives.Longs;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.UserType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** All keyspaces and roles of a cluster at one epoch. Immutable, so any thread may read it. */
public final class Schema {
  public static final Schema EMPTY = new Schema(0, 0, ImmutableSortedMap.of(), Roles.NONE);

  private final long epoch;
  private final long versionEpoch;
  private final ImmutableSortedMap<String, Keyspace> keyspaces;
  private final Roles roles;
  private final ImmutableList<Table> tables;
  private final long[] storageIds;

  private Schema(
      long epoch, long versionEpoch, ImmutableSortedMap<String, Keyspace> keyspaces, Roles roles) {
    this.epoch = epoch;
    this.versionEpoch = versionEpoch;
    this.keyspaces = keyspaces;
    this.roles = roles;
    this.tables =
        keyspaces.values().stream()
            .flatMap(keyspace -> keyspace.tables().values().stream())
            .sorted(Comparator.comparingLong(Table::storageId))
            .collect(toImmutableList());
    this.storageIds = tables.stream().mapToLong(Table::storageId).toArray();
  }

  /**
   * The schema after {@code change}, or this very instance if the change has nothing to do. The
   * outcome depends on the arguments alone, so every node reaches the same one.
   *
   * @param newEpoch the epoch of the log entry, higher than any before
   * @throws CqlException if the change is refused
   */
  public Schema apply(SchemaChange change, long newEpoch) {
    Schema next = change.applyTo(this, newEpoch);
    if (next == this) {
      return this;
    }
    boolean visible = !SchemaDiff.between(this, next).isEmpty();
    return new Schema(newEpoch, visible ? newEpoch : versionEpoch, next.keyspaces, next.roles);
  }

  /** The epoch of the last change of any kind. */
  public long epoch() {
    return epoch;
  }

  /** The {@code schema_version} that drivers compare. Only changes that they can see alter it. */
  public UUID version() {
    return versionAt(versionEpoch);
  }

  /**
   * The version to report for a node that has applied the log up to {@code appliedEpoch}. It equals
   * {@link #version()} once that node has every visible change of this schema.
   */
  public UUID versionAt(long appliedEpoch) {
    return UUID.nameUUIDFromBytes(Longs.toByteArray(Math.min(appliedEpoch, versionEpoch)));
  }

  /** The keyspaces in order of name. System keyspaces are not among them. */
  public Collection<Keyspace> keyspaces() {
    return keyspaces.values();
  }

  public @Nullable Keyspace keyspace(String name) {
    return keyspaces.get(name);
  }

  /** The tables of all keyspaces, in order of storage id. */
  public List<Table> tables() {
    return tables;
  }

  public @Nullable Table table(String keyspaceName, String tableName) {
    Keyspace keyspace = keyspaces.get(keyspaceName);
    return keyspace == null ? null : keyspace.table(tableName);
  }

  /** The table that stores under this id, or null if it has since been dropped or truncated. */
  public @Nullable Table tableByStorageId(long storageId) {
    int index = Arrays.binarySearch(storageIds, storageId);
    return index < 0 ? null : tables.get(index);
  }

  public @Nullable UserType type(String keyspaceName, String typeName) {
    Keyspace keyspace = keyspaces.get(keyspaceName);
    return keyspace == null ? null : keyspace.type(typeName);
  }

  public Roles roles() {
    return roles;
  }

  /** The keyspace of this name; its absence is an invalid request. */
  public Keyspace requireKeyspace(String name) {
    Keyspace keyspace = keyspaces.get(name);
    if (keyspace == null) {
      throw CqlException.invalid("Keyspace " + name + " does not exist");
    }
    return keyspace;
  }

  /** The table of this name; its absence is an invalid request. */
  public Table requireTable(String keyspaceName, String tableName) {
    Table table = requireKeyspace(keyspaceName).table(tableName);
    if (table == null) {
      throw CqlException.invalid("Table " + keyspaceName + "." + tableName + " does not exist");
    }
    return table;
  }

  /** Checks that permissions can be granted on {@code resource}. */
  public void requireResource(Resource resource) {
    switch (resource.kind()) {
      case KEYSPACE, ALL_TABLES -> requireKeyspace(resource.name());
      case TABLE -> requireTable(resource.name(), resource.table());
      case ROLE -> roles.require(resource.name());
      case ALL_KEYSPACES, ALL_ROLES -> {}
    }
  }

  Schema with(Keyspace keyspace) {
    return new Schema(
        epoch, versionEpoch, SortedMaps.with(keyspaces, keyspace.name(), keyspace), roles);
  }

  Schema with(Table table) {
    return with(requireKeyspace(table.keyspace()).with(table));
  }

  Schema with(Roles newRoles) {
    return newRoles == roles ? this : new Schema(epoch, versionEpoch, keyspaces, newRoles);
  }

  Schema without(Keyspace keyspace) {
    return new Schema(epoch, versionEpoch, SortedMaps.without(keyspaces, keyspace.name()), roles);
  }

  void writeTo(BinaryWriter out) {
    out.writeVarLong(epoch).writeVarLong(versionEpoch).writeList(keyspaces(), Keyspace::writeTo);
    roles.writeTo(out);
  }

  static Schema readFrom(BinaryReader in) {
    return new Schema(
        in.readVarLong(),
        in.readVarLong(),
        SortedMaps.index(in.readList(Keyspace::readFrom), Keyspace::name),
        Roles.readFrom(in));
  }
}
