package io.colonnade.node.internal.replica;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Answers a request about one table, unless the table or its replicas have changed since the
 * request was planned. That is checked before the work and again after it, so that nothing is
 * acknowledged under a placement that a newcomer has already begun to copy.
 */
public final class Answer<R> implements Callback<R> {
  private final Cluster cluster;
  private final long tableId;
  private final Exchange<R> exchange;

  public Answer(Cluster cluster, long tableId, Exchange<R> exchange) {
    this.cluster = cluster;
    this.tableId = tableId;
    this.exchange = exchange;
  }

  /** The table, or null if a request planned at that epoch must be refused. */
  public static @Nullable Table currentTable(ClusterMetadata metadata, long tableId, long epoch) {
    Table table = metadata.schema().tableByStorageId(tableId);
    return table == null || metadata.isStale(table, epoch) ? null : table;
  }

  public static Failure toFailure(CqlException error) {
    return error.code() == ErrorCode.OVERLOADED
        ? Failure.overloaded(error.getMessage())
        : Failure.error(error.getMessage());
  }

  /** The table to work on. If the request is stale it throws, for {@link #onFailure} to report. */
  public Table table() {
    Table table = currentTable(cluster.metadata(), tableId, exchange.epoch());
    if (table == null) {
      throw CqlException.invalid(Failure.STALE_EPOCH.detail());
    }
    return table;
  }

  @Override
  public void onSuccess(R value) {
    if (isStale()) {
      exchange.fail(Failure.STALE_EPOCH);
    } else {
      exchange.reply(value);
    }
  }

  @Override
  public void onFailure(CqlException error) {
    exchange.fail(isStale() ? Failure.STALE_EPOCH : toFailure(error));
  }

  private boolean isStale() {
    return currentTable(cluster.metadata(), tableId, exchange.epoch()) == null;
  }
}
