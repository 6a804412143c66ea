package io.colonnade.driver.internal.session;

import io.colonnade.driver.Batch;
import io.colonnade.driver.BulkResult;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Options;
import io.colonnade.driver.Page;
import io.colonnade.driver.internal.cluster.Cluster;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.concurrent.LoopThread;
import io.colonnade.driver.internal.concurrent.Threads;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.driver.internal.lane.RowReader;
import io.colonnade.driver.internal.request.BatchPayload;
import io.colonnade.driver.internal.request.Bound;
import io.colonnade.driver.internal.request.Runner;
import io.colonnade.driver.internal.request.Statements;
import io.colonnade.driver.internal.request.WriteClock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Owns a session's threads and connections, which all its views share. */
final class SessionCore implements Engine {
  private final Threads threads;
  private final Cluster cluster;
  private final Runner runner;
  private final Statements statements;
  private final Cursors cursors;
  private final Set<Runnable> onClose = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closing = new AtomicBoolean();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();

  private SessionCore(SessionSettings settings) {
    threads = new Threads(settings.eventLoops());
    cluster = new Cluster(settings.cluster(), settings.connection(), threads);
    runner = new Runner(settings.requests(), cluster, threads);
    statements = new Statements(runner);
    cursors = new Cursors(settings.cursorKey());
  }

  static SessionCore connect(SessionSettings settings) {
    LoopThread.refuseBlocking();
    SessionCore core = new SessionCore(settings);
    try {
      core.cluster.connect();
      return core;
    } catch (RuntimeException | Error e) {
      core.close();
      throw e;
    }
  }

  Cluster cluster() {
    return cluster;
  }

  Runner runner() {
    return runner;
  }

  Statements statements() {
    return statements;
  }

  @Override
  public Query query(String cql) {
    return runner.query(cql);
  }

  @Override
  public <T> CompletableFuture<T> send(
      Binder values, Options options, Function<RowPage, T> reader) {
    return resume(values, null, options, reader);
  }

  @Override
  public <T> CompletableFuture<T> resume(
      Binder values, byte @Nullable [] pagingState, Options options, Function<RowPage, T> reader) {
    return runner.submit(Bound.of(values), options, pagingState, reader);
  }

  @Override
  public <T> CompletableFuture<T> sendBatch(
      Batch.Kind kind, List<Binder> members, Options options, Function<RowPage, T> reader) {
    List<Bound> bound = new ArrayList<>(members.size());
    members.forEach(member -> bound.add(Bound.of(member)));
    try {
      return runner.submit(new BatchPayload(kind, bound), options, null, reader);
    } catch (InvalidQueryException e) {
      return GuardedFuture.failed(e);
    }
  }

  @Override
  public CompletableFuture<RowPage> sendTo(NodeInfo node, String cql, Options options) {
    return runner.submit(
        statements.text(cql).routedTo(new Bound.Target(0, node.hostId())),
        options,
        null,
        page -> page);
  }

  @Override
  public <T> CompletableFuture<Page<T>> page(
      Binder values, Options options, int size, @Nullable String cursor, RowReader<T> reader) {
    return page(Bound.of(values), options, size, cursor, reader);
  }

  <T> CompletableFuture<Page<T>> page(
      Bound query, Options options, int size, @Nullable String cursor, RowReader<T> reader) {
    return new Pager<>(runner, cursors, query, options, size, reader).fetch(cursor);
  }

  @Override
  public String sealCursor(byte[] queryIdentity, byte[] position) {
    return cursors.seal(queryIdentity, position);
  }

  @Override
  public byte[] openCursor(byte[] queryIdentity, String cursor) {
    return cursors.open(queryIdentity, cursor);
  }

  @Override
  public Stream<RowPage> scan(Query rangeQuery, Options options) {
    return RangeScan.stream(
        cluster.topology(),
        range -> {
          Binder bounds = rangeQuery.binder();
          bounds.addLong(range.start());
          bounds.addLong(range.end());
          return runner.submit(
              Bound.of(bounds).routedTo(new Bound.Target(range.end(), null)),
              options,
              null,
              page -> page);
        });
  }

  @Override
  public <T> T block(Supplier<? extends CompletableFuture<T>> call) {
    return Blocking.call(call);
  }

  @Override
  public <T> BulkResult<T> bulk(
      Iterator<? extends T> items,
      int concurrency,
      Function<? super T, ? extends CompletableFuture<?>> call) {
    return new Bulk<T>(concurrency).run(items::forEachRemaining, call);
  }

  @Override
  public boolean onLoop() {
    return LoopThread.isCurrent();
  }

  @Override
  public Executor workers() {
    return task -> {
      try {
        threads.workers().execute(task);
      } catch (RejectedExecutionException e) {
        throw Runner.closedSession();
      }
    };
  }

  @Override
  public CompletableFuture<Void> delay(long nanos) {
    CompletableFuture<Void> delay = new GuardedFuture<>();
    Runnable abort = () -> delay.completeExceptionally(Runner.closedSession());
    onClose.add(abort);
    delay.whenComplete((done, failure) -> onClose.remove(abort));
    Executor executor = runner.callbackExecutor();
    Runnable end = () -> delay.complete(null);
    try {
      threads
          .loops()
          .get(0)
          .schedule(
              executor == null ? end : () -> GuardedFuture.handOver(executor, end),
              nanos,
              TimeUnit.NANOSECONDS);
    } catch (RejectedExecutionException e) {
      abort.run();
    }
    if (closing.get()) {
      abort.run();
    }
    return delay;
  }

  @Override
  public long nextTimestamp() {
    return WriteClock.nextWithGap();
  }

  @Override
  public Codecs codecs() {
    return runner.codecs();
  }

  /** On an event loop, which cannot wait for itself, this only starts the closing. */
  void close() {
    boolean first = closing.compareAndSet(false, true);
    if (first) {
      runner.refuseNew();
    }
    if (LoopThread.isCurrent()) {
      if (first) {
        threads.workers().execute(this::drainAndStop);
      }
    } else if (first) {
      drainAndStop();
    } else {
      closed.join();
    }
  }

  private void drainAndStop() {
    try {
      runner.drain();
      cluster.close();
      threads.close();
    } finally {
      closed.complete(null);
      onClose.forEach(Runnable::run);
    }
  }
}
