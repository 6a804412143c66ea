package io.colonnade.node;

import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import java.util.concurrent.CompletableFuture;

/** Runs a statement through a node, with no driver: this module cannot depend on one. */
public final class Cql extends CompletableFuture<Result> implements Reply {
  private Cql() {}

  /** Throws the statement's {@link CqlException}, if it fails. */
  public static Result run(ClusterNode via, Consistency level, String cql) {
    return run(via.node(), level, cql);
  }

  public static Result run(Node node, Consistency level, String cql) {
    Loop loop = node.environment().loops().get(0);
    ClientState client = new ClientState(loop, ProtocolVersion.V5, node.address(), node.address());
    Request request = new Request.Query(cql, QueryOptions.of(level));
    Cql reply = new Cql();
    loop.execute(() -> node.layers().queries().process(request, client, reply));
    return Waits.await(reply);
  }

  @Override
  public void onSuccess(Result result) {
    complete(result);
  }

  @Override
  public void onFailure(CqlException error) {
    completeExceptionally(error);
  }

  @Override
  public void warn(String warning) {}
}
