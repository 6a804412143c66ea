package io.colonnade.node.internal.replica;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.replica.Requests.Read;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.replica.layout.TableRead;
import io.colonnade.node.internal.replica.writer.CommitCounters;
import io.colonnade.node.internal.replica.writer.ReadAhead;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.NotCachedException;
import io.colonnade.node.internal.storage.Snapshot;
import io.colonnade.node.internal.storage.StorageException;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves reads: at once if they are small and need no disk, and otherwise from the pool. */
final class Reads {
  private static final Logger LOG = LoggerFactory.getLogger(Reads.class);
  private static final long MAX_BYTES_ON_LOOP = 1 << 20;
  private static final int MAX_WAITING = 8192;

  private final Cluster cluster;
  private final Store store;
  private final CommitCounters commits;
  private final Executor pool;
  private final List<LoopReads> byLoop;
  private final AtomicInteger waiting = new AtomicInteger();

  Reads(Environment env, Cluster cluster, Store store, CommitCounters commits) {
    this.cluster = cluster;
    this.store = store;
    this.commits = commits;
    pool = env.readers();
    byLoop = env.loops().stream().map(LoopReads::new).toList();
  }

  void findings(Read read, Exchange<Findings> exchange) {
    serve(read, true, Function.identity(), exchange);
  }

  void digest(Read read, Exchange<Long> exchange) {
    serve(read, false, Findings::digest, exchange);
  }

  /** The digests of many reads, with 0 for each whose table has changed. */
  void digests(List<Read> reads, Exchange<List<Long>> exchange) {
    inPool(
        exchange.loop(),
        () -> {
          List<Long> digests = new ArrayList<>(reads.size());
          for (Read read : reads) {
            Table table = Answer.currentTable(cluster.metadata(), read.tableId(), exchange.epoch());
            digests.add(table == null ? 0 : fromDisk(table, read.command(), false).digest());
          }
          return digests;
        },
        Callback.of(exchange::reply, error -> exchange.fail(Answer.toFailure(error))));
  }

  /** The partition's head, which every write to it begins by reading, if it is in memory. */
  @Nullable ReadAhead readAhead(Loop loop, long tableId, PartitionKey key) {
    LoopReads own = byLoop.get(loop.index());
    if (!own.shouldTry()) {
      return null;
    }
    try {
      ReadAhead head =
          new ReadAhead(commits, store.cached(), key.token(), new Keys(tableId, key).head());
      own.hit();
      return head;
    } catch (NotCachedException | StorageException e) {
      own.miss();
      return null;
    }
  }

  Findings fromDisk(Table table, ReadCommand command, boolean loadsLarge) {
    try (Snapshot snapshot = store.snapshot()) {
      return TableRead.read(snapshot, table, command, loadsLarge, Long.MAX_VALUE);
    }
  }

  /** Runs work that may wait for the disk, and reports on the loop. */
  <R> void inPool(Loop loop, Supplier<R> work, Callback<R> callback) {
    if (waiting.incrementAndGet() > MAX_WAITING) {
      waiting.decrementAndGet();
      callback.onFailure(
          CqlException.overloaded("More than " + MAX_WAITING + " reads wait for the disk."));
      return;
    }
    pool.execute(
        () -> {
          waiting.decrementAndGet();
          try {
            R result = work.get();
            loop.execute(() -> callback.onSuccess(result));
          } catch (RuntimeException e) {
            loop.execute(() -> fail(callback, e));
          }
        });
  }

  private <R> void serve(
      Read read, boolean loadsLarge, Function<Findings, R> toReply, Exchange<R> exchange) {
    Answer<R> answer = new Answer<>(cluster, read.tableId(), exchange);
    ReadCommand command = read.command();
    Findings findings;
    try {
      findings =
          fromMemory(byLoop.get(exchange.loop().index()), answer.table(), command, loadsLarge);
    } catch (RuntimeException e) {
      fail(answer, e);
      return;
    }
    if (findings != null) {
      answer.onSuccess(toReply.apply(findings));
    } else {
      inPool(
          exchange.loop(),
          () -> toReply.apply(fromDisk(answer.table(), command, loadsLarge)),
          answer);
    }
  }

  private @Nullable Findings fromMemory(
      LoopReads own, Table table, ReadCommand command, boolean loadsLarge) {
    if (!(command.scope() instanceof PartitionKey key) || !own.shouldTry(table, command)) {
      return null;
    }
    try {
      Findings findings = fromCache(table, command, key.token(), loadsLarge);
      own.hit(table, command, findings);
      return findings;
    } catch (NotCachedException | StorageException e) {
      // With no snapshot, a commit can pass for damage. If it is damage, the pool finds it again.
      own.miss();
      return null;
    }
  }

  private Findings fromCache(Table table, ReadCommand command, long token, boolean loadsLarge) {
    int count = commits.count(token);
    if (commits.isUnchanged(token, count)) {
      Findings findings =
          TableRead.read(store.cached(), table, command, loadsLarge, MAX_BYTES_ON_LOOP);
      if (commits.isUnchanged(token, count)) {
        return findings;
      }
    }
    try (Snapshot snapshot = store.cachedSnapshot()) {
      return TableRead.read(snapshot, table, command, loadsLarge, MAX_BYTES_ON_LOOP);
    }
  }

  private static void fail(Callback<?> callback, RuntimeException failure) {
    if (!(failure instanceof CqlException)) {
      LOG.error("A read failed.", failure);
    }
    callback.onFailure(CqlException.from(failure));
  }
}
