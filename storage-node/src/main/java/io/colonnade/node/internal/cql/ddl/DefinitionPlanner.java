package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cql.admin.Administration;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterKeyspaceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterTableContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CallContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateKeyspaceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateTableContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DefinitionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropKeyspaceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropTableContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TruncateContext;
import io.colonnade.node.internal.cql.role.PasswordHasher;
import io.colonnade.node.internal.cql.role.RoleStatements;
import io.colonnade.node.internal.cql.statement.Definitions;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.system.SystemTables;
import io.colonnade.node.internal.env.Environment;
import org.jspecify.annotations.Nullable;

/** Plans every statement that is not a read or a write of data. Safe to use from any loop. */
public final class DefinitionPlanner implements Definitions {
  private final Environment environment;
  private final Cluster cluster;
  private final SystemTables systemTables;
  private final Administration administration;
  private final RoleStatements roles;

  public DefinitionPlanner(
      Environment environment,
      Cluster cluster,
      SystemTables systemTables,
      Administration administration,
      PasswordHasher hasher) {
    this.administration = administration;
    this.environment = environment;
    this.cluster = cluster;
    this.systemTables = systemTables;
    this.roles = new RoleStatements(cluster, environment.hasher(), hasher);
  }

  @Override
  public Statement prepare(DefinitionContext definition, @Nullable String keyspace) {
    if (definition instanceof DescribeContext describe) {
      return new Describe(describe, keyspace, cluster, systemTables);
    } else if (definition instanceof CallContext call) {
      return administration.plan(call);
    }
    Ddl ddl = ddl(definition, keyspace);
    return ddl != null ? new DdlStatement(cluster, ddl) : roles.plan(definition, keyspace);
  }

  private @Nullable Ddl ddl(DefinitionContext definition, @Nullable String keyspace) {
    if (definition instanceof CreateKeyspaceContext create) {
      return KeyspaceDdl.create(create, cluster);
    } else if (definition instanceof AlterKeyspaceContext alter) {
      return KeyspaceDdl.alter(alter, cluster);
    } else if (definition instanceof DropKeyspaceContext drop) {
      return KeyspaceDdl.drop(drop);
    } else if (definition instanceof CreateTableContext create) {
      return CreateTable.plan(
          create, ElementName.of(create.qualifiedName(), keyspace), environment::newId);
    } else if (definition instanceof AlterTableContext alter) {
      return TableDdl.alter(alter, ElementName.of(alter.qualifiedName(), keyspace));
    } else if (definition instanceof DropTableContext drop) {
      return TableDdl.drop(drop, ElementName.of(drop.qualifiedName(), keyspace));
    } else if (definition instanceof TruncateContext truncate) {
      return TableDdl.truncate(ElementName.of(truncate.qualifiedName(), keyspace));
    } else if (definition instanceof CreateTypeContext create) {
      return TypeDdl.create(create, ElementName.of(create.qualifiedName(), keyspace));
    } else if (definition instanceof AlterTypeContext alter) {
      return TypeDdl.alter(alter, ElementName.of(alter.qualifiedName(), keyspace));
    } else if (definition instanceof DropTypeContext drop) {
      return TypeDdl.drop(drop, ElementName.of(drop.qualifiedName(), keyspace));
    }
    return null;
  }
}
