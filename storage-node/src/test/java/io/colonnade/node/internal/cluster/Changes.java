package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.ColumnDefinition;
import io.colonnade.node.internal.schema.KeyspaceChange;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.node.internal.schema.TableOptions;
import io.colonnade.protocol.ring.ReplicationStrategy;
import io.colonnade.protocol.types.NativeType;
import java.util.List;
import java.util.UUID;

/** Schema changes for this package's tests. */
final class Changes {
  private Changes() {}

  static MetadataChange createKeyspace(String name, int factor) {
    return new MetadataChange.AlterSchema(
        new KeyspaceChange.Create(name, false, new ReplicationStrategy.Simple(factor), true, null));
  }

  static MetadataChange alterKeyspace(String name, ReplicationStrategy replication) {
    return new MetadataChange.AlterSchema(new KeyspaceChange.Alter(name, false, replication, null));
  }

  static MetadataChange createTable(String keyspace) {
    List<ColumnDefinition> key =
        List.of(new ColumnDefinition("k", NativeType.INT, Column.Kind.PARTITION_KEY, false));
    UUID id = new UUID(0, keyspace.hashCode());
    return new MetadataChange.AlterSchema(
        new TableChange.Create(keyspace, "t", false, id, key, TableOptions.DEFAULTS, null));
  }
}
