package io.colonnade.driver.internal.lane;

import io.colonnade.driver.Batch;
import io.colonnade.driver.BulkResult;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Options;
import io.colonnade.driver.Page;
import io.colonnade.driver.Session;
import io.colonnade.driver.internal.codec.Codecs;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The machinery behind a session and all its views.
 *
 * <p>Options given here are layered over the builder's defaults, not over a view's: start from
 * {@code session.options()}. The {@code Ttl} option is ignored, so bind {@code USING TTL ?}
 * yourself. Plain writes are stamped with the {@code WriteTimestamp} option, or else with {@link
 * #nextTimestamp} at the moment of the call.
 *
 * <p>A {@code reader} turns the answer into the future's value, which saves a second future. It
 * runs on an event loop; what it throws fails the future.
 */
public interface Engine {
  /** What a session offers to this package. */
  interface Provider {
    Engine engine();
  }

  /** The engine of a session or view. */
  static Engine of(Session session) {
    if (session instanceof Provider provider) {
      return provider.engine();
    }
    throw new IllegalArgumentException(
        "Expected a session from Session.connect or Session.builder, but got a "
            + session.getClass().getName()
            + ".");
  }

  /**
   * The handle of a statement. Keep it: it is prepared on first use, and again when a node forgets
   * it.
   */
  Query query(String cql);

  /**
   * Executes a statement whose markers have all been bound. The binder must not change afterwards.
   */
  <T> CompletableFuture<T> send(Binder values, Options options, Function<RowPage, T> reader);

  /** As {@link #send}, going on from a {@link RowPage#pagingState} of the same query and values. */
  <T> CompletableFuture<T> resume(
      Binder values, byte @Nullable [] pagingState, Options options, Function<RowPage, T> reader);

  /** Executes up to 65,535 statements as one batch, routed by the first. */
  <T> CompletableFuture<T> sendBatch(
      Batch.Kind kind, List<Binder> members, Options options, Function<RowPage, T> reader);

  /** One page with an exact "is there more" and a sealed cursor, as {@link Session#page}. */
  <T> CompletableFuture<Page<T>> page(
      Binder values, Options options, int size, @Nullable String cursor, RowReader<T> reader);

  /** Makes a URL-safe cursor of a position, tied to the bytes that identify its query. */
  String sealCursor(byte[] queryIdentity, byte[] position);

  /**
   * The position in a cursor.
   *
   * @throws InvalidQueryException if it was altered or sealed for another query
   */
  byte[] openCursor(byte[] queryIdentity, String cursor);

  /**
   * Runs a query over every token range, several at a time, and streams its non-empty pages. The
   * pages of one range come in order but mixed with others. Its two markers are the bounds in
   * {@code token(key) > ? AND token(key) <= ?}.
   */
  Stream<RowPage> scan(Query rangeQuery, Options options);

  /**
   * The blocking form of an async call: refuses an event loop before anything is sent, waits for
   * room where the async call would fail as overloaded, waits for the result, and throws its
   * failure unwrapped. An interrupt cancels the call.
   */
  <T> T block(Supplier<? extends CompletableFuture<T>> call);

  /**
   * Starts a call for each item, on this thread and at most {@code concurrency} at a time, and
   * blocks until all have ended. For an async form, run it on {@link #workers}.
   */
  <T> BulkResult<T> bulk(
      Iterator<? extends T> items,
      int concurrency,
      Function<? super T, ? extends CompletableFuture<?>> call);

  /** Whether this thread is an event loop of any session, and so must not block. */
  boolean onLoop();

  /** Threads that may block, for users' functions and streams. They are made on demand. */
  Executor workers();

  /** A future that completes after a delay, for backoff. It fails if the session closes first. */
  CompletableFuture<Void> delay(long nanos);

  /**
   * Microseconds since the epoch, strictly rising in this process. Neither this value nor the one
   * below it is ever given to another caller, so T-1 is free for a deletion that precedes a write
   * at T.
   */
  long nextTimestamp();

  /** The session's codecs, the user's own included. */
  Codecs codecs();

  /** Executes CQL without values on one node and no other, for a node's own tables. */
  CompletableFuture<RowPage> sendTo(NodeInfo node, String cql, Options options);
}
