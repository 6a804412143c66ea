package io.colonnade.driver.internal.session;

import io.colonnade.driver.Batch;
import io.colonnade.driver.BulkResult;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.driver.Option;
import io.colonnade.driver.Options;
import io.colonnade.driver.Page;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.PreparedStatement;
import io.colonnade.driver.Result;
import io.colonnade.driver.Ring;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.TableSchema;
import io.colonnade.driver.Trace;
import io.colonnade.driver.Tracing;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.driver.internal.request.BatchOptions;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session's core together with some options. The session that the builder returns is the first
 * view.
 */
public final class SessionView implements Session, Engine.Provider {
  private static final int BULK_CONCURRENCY = 256;

  private final SessionCore core;
  private final Options options;

  private SessionView(SessionCore core, Options options) {
    this.core = core;
    this.options = options;
  }

  /** Blocks until the session is ready. */
  public static Session connect(SessionSettings settings) {
    return new SessionView(SessionCore.connect(settings), settings.requests().defaults());
  }

  @Override
  public Engine engine() {
    return core;
  }

  @Override
  public Session with(Option... overrides) {
    return new SessionView(core, options.with(overrides));
  }

  @Override
  public Options options() {
    return options;
  }

  @Override
  public Optional<String> defaultKeyspace() {
    return Optional.ofNullable(core.cluster().keyspace());
  }

  @Override
  public Result execute(String cql, @Nullable Object... values) {
    return Blocking.call(() -> executeAsync(cql, values));
  }

  @Override
  public Result execute(Statement statement) {
    return Blocking.call(() -> executeAsync(statement));
  }

  @Override
  public CompletableFuture<Result> executeAsync(String cql, @Nullable Object... values) {
    try {
      // Java passes a lone null as the array itself.
      @Nullable Object[] given = values == null ? new Object[1] : values;
      return core.runner()
          .submit(core.statements().bind(cql, given, options.ttl()), options, null, page -> page);
    } catch (ColonnadeException e) {
      return GuardedFuture.failed(e);
    }
  }

  @Override
  public CompletableFuture<Result> executeAsync(Statement statement) {
    try {
      if (statement instanceof Batch batch) {
        Options merged = BatchOptions.of(batch, options, ring());
        return core.runner()
            .submit(core.statements().bind(batch, merged.ttl()), merged, null, page -> page);
      }
      Options merged = options.with(statement.options());
      return core.runner()
          .submit(
              core.statements().bind(statement, merged.ttl(), null), merged, null, page -> page);
    } catch (ColonnadeException e) {
      return GuardedFuture.failed(e);
    }
  }

  @Override
  public PreparedStatement prepare(String cql) {
    return Blocking.call(() -> prepareAsync(cql));
  }

  @Override
  public CompletableFuture<PreparedStatement> prepareAsync(String cql) {
    return core.runner().query(cql).describe(options);
  }

  @Override
  public Page<Row> page(Statement query, int size, @Nullable String cursor) {
    return Blocking.call(() -> pageAsync(query, size, cursor));
  }

  @Override
  public CompletableFuture<Page<Row>> pageAsync(
      Statement query, int size, @Nullable String cursor) {
    try {
      return core.page(
          core.statements().bind(query, null, null),
          options.with(query.options()),
          size,
          cursor,
          RowPage::row);
    } catch (ColonnadeException e) {
      return GuardedFuture.failed(e);
    }
  }

  @Override
  public Flow.Publisher<Row> publish(Statement statement) {
    return new RowPublisher(() -> executeAsync(statement));
  }

  @Override
  public BulkResult<Statement> executeAll(Stream<? extends Statement> statements) {
    return new Bulk<Statement>(BULK_CONCURRENCY)
        .run(statements.sequential()::forEachOrdered, this::executeAsync);
  }

  @Override
  public Stream<Row> scan(String keyspace, String table, String... columns) {
    TableSchema schema =
        schema(keyspace)
            .flatMap(found -> found.table(table))
            .orElseThrow(
                () ->
                    new InvalidQueryException(
                        "There is no table " + keyspace + "." + table + " to scan."));
    return RangeScan.rows(core.scan(core.query(RangeScan.cql(schema, List.of(columns))), options));
  }

  @Override
  public OptionalLong token(Statement statement) {
    return Blocking.call(() -> core.statements().bind(statement, null, null).whenBound(options))
        .token();
  }

  @Override
  public Ring ring() {
    return core.cluster().topology();
  }

  @Override
  public List<String> keyspaceNames() {
    return new SchemaReader(forSystemTables()).keyspaceNames();
  }

  @Override
  public Optional<KeyspaceSchema> schema(String keyspace) {
    return new SchemaReader(forSystemTables()).read(keyspace);
  }

  @Override
  public Trace trace(UUID traceId) {
    return new TraceReader(forSystemTables(), core).read(traceId);
  }

  @Override
  public void close() {
    core.close();
  }

  @Override
  public String toString() {
    return "Session to " + ring().clusterName() + " " + ring().nodes();
  }

  private Session forSystemTables() {
    return with(ConsistencyLevel.ONE, Tracing.OFF, PageSize.UNPAGED);
  }
}
