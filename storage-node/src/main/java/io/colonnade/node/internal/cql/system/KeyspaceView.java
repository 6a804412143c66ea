package io.colonnade.node.internal.cql.system;

import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.types.UserType;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * A user or system keyspace as clients are shown it.
 *
 * @param replication the {@code replication} map; empty for a virtual keyspace
 */
public record KeyspaceView(
    String name,
    Map<String, String> replication,
    boolean durableWrites,
    List<UserType> types,
    Collection<Table> tables) {

  static KeyspaceView of(Keyspace keyspace) {
    return new KeyspaceView(
        keyspace.name(),
        keyspace.replication().options(),
        keyspace.durableWrites(),
        keyspace.typesInDependencyOrder(),
        keyspace.tables().values());
  }

  /** Whether it is listed in {@code system_virtual_schema}, and not in {@code system_schema}. */
  public boolean isVirtual() {
    return replication.isEmpty();
  }
}
