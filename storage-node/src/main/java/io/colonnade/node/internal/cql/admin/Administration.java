package io.colonnade.node.internal.cql.admin;

import com.google.common.collect.Iterables;
import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Membership;
import io.colonnade.node.internal.cql.parse.CqlParser.CallContext;
import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.system.Listing;
import io.colonnade.node.internal.cql.system.SystemTable;
import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.repair.Job;
import io.colonnade.node.internal.repair.Repair;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.types.NativeType;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The procedures of one node. Those that take long only begin their work, which views then show.
 */
public final class Administration {
  private static final Listing JOB =
      Listing.of("system", "job")
          .with("address", NativeType.TEXT)
          .with("host_id", NativeType.UUID)
          .with("id", NativeType.BIGINT);

  private final Cluster cluster;
  private final Membership membership;
  private final Repair repair;
  private final JobsView jobs;
  private final List<Procedure> procedures;

  public Administration(
      Environment environment,
      Cluster cluster,
      Messaging messaging,
      Replica replica,
      Repair repair) {
    this.cluster = cluster;
    this.membership = new Membership(environment, cluster);
    this.repair = repair;
    this.jobs = new JobsView(environment, cluster, messaging, repair);
    this.procedures =
        List.of(
            new Procedure("decommission", List.of("host_id"), Columns.NONE, leaving(false)),
            new Procedure("remove", List.of("host_id"), Columns.NONE, leaving(true)),
            new Procedure(
                "repair", List.of("keyspace?", "table?"), JOB.columns(), starting(this::repair)),
            new Procedure(
                "snapshot",
                List.of("name"),
                JOB.columns(),
                starting(arguments -> repair.snapshot(arguments.get(0)))),
            new Procedure("restore", List.of("folder"), JOB.columns(), starting(this::restore)),
            new Procedure(
                "locate",
                List.of("keyspace", "table", "key..."),
                Locate.RESULT.columns(),
                new Locate(environment, cluster, messaging, replica)));
  }

  /** The tables that this adds to {@code system_views}. */
  public List<SystemTable> views() {
    return List.of(jobs.table());
  }

  public Statement plan(CallContext call) {
    QualifiedNameContext name = call.qualifiedName();
    boolean inSystem = name.keyspace == null || Names.of(name.keyspace).equals("system");
    for (Procedure procedure : procedures) {
      if (inSystem && procedure.name().equals(Names.of(name.local))) {
        return new CallStatement(procedure, call.argument());
      }
    }
    throw CqlException.invalid(
        "There is no procedure " + Syntax.abbreviate(name.getText()) + ". There are " + procedures);
  }

  private Procedure.Body leaving(boolean dead) {
    return (arguments, execution) ->
        membership.leave(
            execution.client().loop(),
            Values.asUuid(NativeText.parse(NativeType.UUID, arguments.get(0))),
            dead,
            execution.then(begun -> execution.onSuccess(Result.Done.INSTANCE)));
  }

  private Procedure.Body starting(Function<List<String>, Job> start) {
    return (arguments, execution) -> {
      long id = start.apply(arguments).id();
      Member self = cluster.metadata().member(cluster.selfId());
      execution.onSuccess(JOB.rows(List.of(Arrays.asList(self, cluster.selfId(), id)), null));
    };
  }

  private Job repair(List<String> arguments) {
    return repair.repairNow(Iterables.get(arguments, 0, null), Iterables.get(arguments, 1, null));
  }

  private Job restore(List<String> arguments) {
    try {
      return repair.restore(Path.of(arguments.get(0)));
    } catch (InvalidPathException e) {
      throw CqlException.invalid("Not a path: " + e.getMessage());
    }
  }
}
