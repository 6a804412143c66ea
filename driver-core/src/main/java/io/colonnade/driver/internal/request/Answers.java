package io.colonnade.driver.internal.request;

import io.colonnade.driver.internal.cluster.Cluster;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.driver.internal.result.ResultPage;
import io.colonnade.driver.internal.result.Served;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.message.SchemaChange;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What follows from a successful response. */
final class Answers {
  private Answers() {}

  /**
   * The response as a page.
   *
   * @throws CqlException if it is not a whole result
   */
  static RowPage toPage(
      Runner runner, Payload payload, Parameters parameters, Response response, Served served) {
    if (response instanceof Rows rows) {
      byte[] state = rows.pagingState();
      return new ResultPage(
          payload.layoutOf(rows),
          rows,
          served,
          state != null && payload instanceof Bound bound
              ? nextPage(runner, bound.copy(), parameters.resumedAt(state))
              : null);
    }
    if (response instanceof Prepared prepared && payload instanceof PreparePayload preparing) {
      preparing.accept(prepared);
    } else if (!(response instanceof Result)) {
      throw CqlException.protocol("Expected a result, but got the opcode " + response.opcode());
    }
    return ResultPage.empty(served);
  }

  private static Supplier<CompletableFuture<RowPage>> nextPage(
      Runner runner, Bound bound, Parameters parameters) {
    return () -> runner.submit(bound.copy(), parameters, page -> page);
  }

  /**
   * Lets the cluster and the session catch up with a change of schema or keyspace.
   *
   * @return the page to deliver once they have, or null if there is nothing to wait for
   */
  static @Nullable CompletableFuture<RowPage> settle(
      Cluster cluster, Payload payload, Response response, Served served, long deadlineNanos) {
    if (response instanceof Result.SetKeyspace use) {
      return cluster.useKeyspace(use.keyspace()).thenApply(done -> ResultPage.empty(served));
    }
    // IF NOT EXISTS reports no change, although another client's may still be spreading.
    if (payload.kind() != Traits.Kind.SCHEMA) {
      return null;
    }
    SchemaChange change =
        response instanceof Result.SchemaChanged changed ? changed.change() : null;
    return cluster
        .afterSchemaChange(change, deadlineNanos)
        .thenApply(agreed -> ResultPage.empty(agreed ? served : withDisagreement(served)));
  }

  private static Served withDisagreement(Served served) {
    List<String> warnings = new ArrayList<>(served.extras().warnings());
    warnings.add("The change was made, but not every node had it when the timeout passed.");
    return new Served(
        served.node(),
        served.consistency(),
        served.attempts(),
        new ResponseExtras(served.extras().tracingId(), List.copyOf(warnings)));
  }
}
