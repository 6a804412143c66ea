package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.system.SystemTables;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Result;
import java.util.regex.Pattern;

/** Runs a schema statement by putting its change in the cluster's log. */
record DdlStatement(Cluster cluster, Ddl ddl) implements Statement {
  private static final Pattern KEYSPACE_NAME = Pattern.compile("\\w{1,48}");

  DdlStatement {
    String keyspace = ddl.keyspace();
    if (SystemTables.isReserved(keyspace)) {
      String problem = "Keyspace " + keyspace + " belongs to the system, and cannot be changed";
      throw ddl.needs().resource().equals(Resource.ALL_KEYSPACES)
          ? CqlException.invalid(problem)
          : CqlException.unauthorized(problem);
    }
    if (!KEYSPACE_NAME.matcher(keyspace).matches()) {
      throw CqlException.invalid(
          "The name of a keyspace is 1 to 48 ASCII letters, digits or underscores, not '"
              + Syntax.abbreviate(keyspace)
              + "'");
    }
  }

  @Override
  public void authorize(Access access) {
    access.require(ddl.needs().permission(), ddl.needs().resource());
  }

  @Override
  public void execute(Execution execution) {
    SchemaChange change;
    try {
      change = ddl.change().apply(execution);
    } catch (CqlException e) {
      // Cassandra does not look into a definition that it skips. Scripts rely on that, as when they
      // create a keyspace for data centers that this cluster lacks, if it does not exist.
      if (e.code() == ErrorCode.SYNTAX_ERROR || !ddl.moot().test(execution.schema())) {
        throw e;
      }
      execution.onSuccess(Result.Done.INSTANCE);
      return;
    }
    cluster.propose(
        execution.client().loop(),
        new MetadataChange.AlterSchema(change),
        execution.then(
            changed -> execution.onSuccess(changed ? ddl.result() : Result.Done.INSTANCE)));
  }
}
