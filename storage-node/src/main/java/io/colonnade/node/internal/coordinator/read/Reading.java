package io.colonnade.node.internal.coordinator.read;

import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.Position;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.protocol.error.CqlException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A whole read. It fetches again from wherever the last fetch stopped, until it has its rows: past
 * the earliest cut-off when the merge came up short, and on to the next replicas in a token range.
 */
public final class Reading implements Callback<Fetch.Result> {
  /** After a short read, fewer rows than this are not worth a round trip. */
  private static final int MIN_ROWS_TO_REFETCH = 16;

  private final BiConsumer<ReadCommand, Callback<Fetch.Result>> fetcher;
  private final Callback<ReadResult> callback;
  private final RowCollector rows;
  private ReadCommand rest;

  public Reading(
      ReadCommand command,
      BiConsumer<ReadCommand, Callback<Fetch.Result>> fetcher,
      Callback<ReadResult> callback) {
    this.fetcher = fetcher;
    this.callback = callback;
    rows = new RowCollector(command);
    rest = command;
  }

  public void start() {
    if (narrowScope()) {
      fetcher.accept(rest, this);
    } else {
      callback.onSuccess(ReadResult.EMPTY);
    }
  }

  @Override
  public void onSuccess(Fetch.Result fetched) {
    boolean more = advance(rows.add(fetched.findings()), fetched.lastToken());
    if (more && !rows.isFull()) {
      rest = rest.withLimits(Math.max(rows.room(), MIN_ROWS_TO_REFETCH), rest.perPartitionLimit());
      fetcher.accept(rest, this);
    } else {
      callback.onSuccess(rows.result(!more));
    }
  }

  @Override
  public void onFailure(CqlException error) {
    callback.onFailure(error);
  }

  /** Moves past what has been fetched, and returns whether anything is left. */
  private boolean advance(@Nullable Position cutOff, long lastToken) {
    if (cutOff != null) {
      rest = rest.from(cutOff);
      return narrowScope();
    }
    if (rest.scope() instanceof TokenRange tokens && lastToken < tokens.last()) {
      rest = rest.withScope(new TokenRange(lastToken + 1, tokens.last()));
      return true;
    }
    return false;
  }

  /** Leaves out the tokens before the start, and returns whether anything is left. */
  private boolean narrowScope() {
    if (!(rest.scope() instanceof TokenRange tokens)) {
      return !rest.skips((PartitionKey) rest.scope());
    }
    Position start = rest.start();
    long first = start == null ? tokens.first() : Math.max(tokens.first(), start.key().token());
    rest = rest.withScope(new TokenRange(first, tokens.last()));
    return first <= tokens.last();
  }
}
