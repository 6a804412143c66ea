package io.colonnade.node.internal.cql;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.modify.Batch;
import io.colonnade.node.internal.cql.modify.Modification;
import io.colonnade.node.internal.cql.modify.ModificationPlanner;
import io.colonnade.node.internal.cql.modify.Write;
import io.colonnade.node.internal.cql.parse.CqlLexer;
import io.colonnade.node.internal.cql.parse.CqlParser.ModificationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RootContext;
import io.colonnade.node.internal.cql.parse.CqlParser.StatementContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.select.RowSource;
import io.colonnade.node.internal.cql.select.Select;
import io.colonnade.node.internal.cql.statement.Definitions;
import io.colonnade.node.internal.cql.statement.Keyspaces;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.statement.VirtualTable;
import io.colonnade.node.internal.cql.statement.VirtualTables;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.Variables;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns text into a {@link Statement}, against one version of the schema. */
record Planner(
    Function<Loop, Coordinator> coordinators,
    Definitions definitions,
    VirtualTables virtualTables) {

  Statement plan(RootContext root, @Nullable String keyspace, Schema schema) {
    StatementContext statement = root.statement();
    if (statement.definition() != null) {
      return definitions.prepare(statement.definition(), keyspace);
    }
    if (statement.use() != null) {
      return new Use(Names.of(statement.use().name()), virtualTables);
    }
    if (statement.leftOut() != null) {
      throw invalid(feature(statement.leftOut().feature) + " are not supported");
    }
    Variables variables = new Variables(root.markerCount);
    if (statement.select() != null) {
      RowSource source = source(statement.select().qualifiedName(), keyspace, schema);
      return new Select(
          statement.select(), source, new Planning(schema, source.table(), variables));
    }
    Function<ModificationContext, Modification> member =
        modification -> {
          Table table = writable(ModificationPlanner.target(modification), keyspace, schema);
          return ModificationPlanner.plan(new Planning(schema, table, variables), modification);
        };
    if (statement.modification() != null) {
      return new Write(member.apply(statement.modification()), variables, coordinators);
    }
    List<Modification> members = statement.batch().modification().stream().map(member).toList();
    return Batch.written(statement.batch(), members, variables, coordinators);
  }

  /** Whether the statement means the same whichever keyspace is in use. */
  static boolean isQualified(RootContext root) {
    StatementContext statement = root.statement();
    if (statement.select() != null) {
      return statement.select().qualifiedName().keyspace != null;
    }
    if (statement.modification() != null) {
      return isQualified(statement.modification());
    }
    return statement.batch() != null
        && statement.batch().modification().stream().allMatch(Planner::isQualified);
  }

  private static boolean isQualified(ModificationContext modification) {
    return ModificationPlanner.target(modification).keyspace != null;
  }

  private RowSource source(QualifiedNameContext name, @Nullable String current, Schema schema) {
    String keyspace = Keyspaces.of(name, current);
    String local = Names.of(name.local);
    return virtualTables.hasKeyspace(keyspace)
        ? RowSource.virtual(virtualTable(keyspace, local))
        : RowSource.stored(schema.requireTable(keyspace, local), coordinators);
  }

  private Table writable(QualifiedNameContext name, @Nullable String current, Schema schema) {
    String keyspace = Keyspaces.of(name, current);
    String local = Names.of(name.local);
    if (virtualTables.hasKeyspace(keyspace)) {
      throw CqlException.unauthorized(
          "Table " + virtualTable(keyspace, local).table() + " is read-only");
    }
    return schema.requireTable(keyspace, local);
  }

  private VirtualTable virtualTable(String keyspace, String name) {
    VirtualTable table = virtualTables.table(keyspace, name);
    if (table == null) {
      throw invalid("Table " + keyspace + "." + name + " does not exist");
    }
    return table;
  }

  private static String feature(Token keyword) {
    return switch (keyword.getType()) {
      case CqlLexer.INDEX -> "Secondary indexes";
      case CqlLexer.MATERIALIZED -> "Materialized views";
      case CqlLexer.FUNCTION -> "User-defined functions";
      case CqlLexer.AGGREGATE -> "User-defined aggregates";
      case CqlLexer.TRIGGER -> "Triggers";
      default -> "Certificate identities";
    };
  }
}
