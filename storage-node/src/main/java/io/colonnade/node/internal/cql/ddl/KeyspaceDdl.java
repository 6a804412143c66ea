package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cql.ddl.options.KeyspaceProperties;
import io.colonnade.node.internal.cql.ddl.options.Properties;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterKeyspaceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateKeyspaceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropKeyspaceContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.schema.Grant;
import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.node.internal.schema.KeyspaceChange;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.SchemaChange.Kind;
import io.colonnade.protocol.message.SchemaChange.Target;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** {@code CREATE}, {@code ALTER} and {@code DROP KEYSPACE}. */
final class KeyspaceDdl {
  private KeyspaceDdl() {}

  static Ddl create(CreateKeyspaceContext create, Cluster cluster) {
    String name = Names.of(create.name());
    boolean ifNotExists = create.ifNotExists() != null;
    Properties given = new Properties(create.property());
    return new Ddl(
        name,
        new Grant(Resource.ALL_KEYSPACES, Permission.CREATE),
        result(Kind.CREATED, name),
        execution -> {
          KeyspaceProperties properties = new KeyspaceProperties(given, nodesByDatacenter(cluster));
          ReplicationStrategy replication = properties.replication(null);
          if (replication == null) {
            throw CqlException.invalid(
                "A keyspace needs replication, such as {'class': 'SimpleStrategy', 'replication_factor': 3}");
          }
          if (execution.schema().keyspace(name) == null) {
            properties.warnings(name, replication).forEach(execution::warn);
          }
          boolean durable = Objects.requireNonNullElse(properties.durableWrites(), true);
          return new KeyspaceChange.Create(
              name, ifNotExists, replication, durable, execution.client().role());
        },
        schema -> ifNotExists && schema.keyspace(name) != null);
  }

  static Ddl alter(AlterKeyspaceContext alter, Cluster cluster) {
    String name = Names.of(alter.name());
    boolean ifExists = alter.ifExists() != null;
    Properties given = new Properties(alter.property());
    return new Ddl(
        name,
        new Grant(Resource.keyspace(name), Permission.ALTER),
        result(Kind.UPDATED, name),
        execution -> {
          KeyspaceProperties properties = new KeyspaceProperties(given, nodesByDatacenter(cluster));
          Keyspace old = execution.schema().keyspace(name);
          ReplicationStrategy replication =
              properties.replication(old == null ? null : old.replication());
          properties.warnings(name, replication).forEach(execution::warn);
          return new KeyspaceChange.Alter(name, ifExists, replication, properties.durableWrites());
        },
        schema -> ifExists && schema.keyspace(name) == null);
  }

  static Ddl drop(DropKeyspaceContext drop) {
    String name = Names.of(drop.name());
    SchemaChange change = new KeyspaceChange.Drop(name, drop.ifExists() != null);
    return new Ddl(
        name,
        new Grant(Resource.keyspace(name), Permission.DROP),
        result(Kind.DROPPED, name),
        execution -> change);
  }

  private static Result result(Kind kind, String keyspace) {
    return new ElementName(keyspace, "").result(kind, Target.KEYSPACE);
  }

  private static Map<String, Integer> nodesByDatacenter(Cluster cluster) {
    Map<String, Integer> counts = new TreeMap<>();
    for (Member member : cluster.metadata().members()) {
      if (member.state() != Member.State.LEFT) {
        counts.merge(member.datacenter(), 1, Integer::sum);
      }
    }
    return counts;
  }
}
