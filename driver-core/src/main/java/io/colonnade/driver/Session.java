package io.colonnade.driver;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a cluster. It is thread-safe: make one, share it, and close it at exit.
 *
 * <p>Blocking methods wait for room when the session is busy, and throw {@link ColonnadeException}.
 * Async methods never block, and report every failure through their future. Futures complete on an
 * event loop unless the builder was given a callback executor; a blocking call made on a loop fails
 * at once.
 */
public interface Session extends AutoCloseable {
  /**
   * Connects with default settings.
   *
   * @param contactPoints each a {@code host}, a {@code host:port} or a list of them with commas; or
   *     one URI such as {@code colonnade://user@host1,host2/keyspace?consistency=ONE}
   */
  static Session connect(String... contactPoints) {
    return builder().contactPoints(contactPoints).build();
  }

  /** Starts to describe a session. */
  static SessionBuilder builder() {
    return new SessionBuilder();
  }

  /** A cheap immutable view whose calls use these options. It shares this session's connections. */
  Session with(Option... options);

  /**
   * The options of this view. Consistency, serial consistency, timeout and page size are always
   * set.
   */
  Options options();

  /** The keyspace of table names that have none, if the session was given one. */
  Optional<String> defaultKeyspace();

  /**
   * Executes CQL with one value for each {@code ?}. With values, it is prepared on first use and
   * routed to a replica. A schema change returns once all live nodes have it.
   */
  Result execute(String cql, @Nullable Object... values);

  /** Executes a statement or a batch. */
  Result execute(Statement statement);

  /** As {@link #execute(String, Object...)}. Cancelling the future stops any further attempt. */
  CompletableFuture<Result> executeAsync(String cql, @Nullable Object... values);

  /** As {@link #execute(Statement)}. Cancelling the future stops any further attempt. */
  CompletableFuture<Result> executeAsync(Statement statement);

  /** Has the server check a statement now. */
  PreparedStatement prepare(String cql);

  /** As {@link #prepare}. */
  CompletableFuture<PreparedStatement> prepareAsync(String cql);

  /**
   * Reads one page of a query, for an application that hands pages to its own clients.
   *
   * @param cursor the {@link Page#next} of the page before, or null for the first
   * @throws InvalidQueryException if the cursor was altered or belongs to another query
   */
  Page<Row> page(Statement query, int size, @Nullable String cursor);

  /** As {@link #page}. */
  CompletableFuture<Page<Row>> pageAsync(Statement query, int size, @Nullable String cursor);

  /** Executes the statement once for each subscriber, and fetches pages as rows are requested. */
  Flow.Publisher<Row> publish(Statement statement);

  /**
   * Executes any number of statements, several at a time and in no fixed order. It reads the stream
   * only as fast as the cluster answers, and goes on after a failure.
   */
  BulkResult<Statement> executeAll(Stream<? extends Statement> statements);

  /**
   * Reads a whole table, several token ranges at a time and each from a replica. Rows come in no
   * fixed order. Close the stream if you leave it early.
   *
   * @param columns the exact names of the columns to read, or none for all
   */
  Stream<Row> scan(String keyspace, String table, String... columns);

  /** The token of a prepared statement's partition key, if its bound values give the whole key. */
  OptionalLong token(Statement statement);

  /** The keyspace with exactly this name, for its column families and object stores. */
  default Keyspace keyspace(String name) {
    return new Keyspace(this, name);
  }

  /** The nodes and the placement of data. */
  Ring ring();

  /** The names of all keyspaces, in order. */
  List<String> keyspaceNames();

  /** Reads the current definition of the keyspace with exactly this name. */
  Optional<KeyspaceSchema> schema(String keyspace);

  /** Waits until the server has finished a trace, and reads it. See {@link Tracing}. */
  Trace trace(UUID traceId);

  /**
   * Refuses new requests, lets those under way finish, and releases all connections and threads.
   * Closing a view closes the session.
   */
  @Override
  void close();
}
