package io.colonnade.node.internal.coordinator.read;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.Peer;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.replica.Requests.Read;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Compares the replicas of a partition after a read at ONE, and mends those that differ. Reads that
 * repeat are checked once, and each replica gets one message for a whole batch. The work in a
 * second is capped, and reads beyond the queue go unchecked, so that ONE stays cheaper than QUORUM.
 */
public final class BackgroundRepair {
  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final int MAX_WAITING = 4096;

  /** About a hundred small rows. A larger batch lengthens the pause after it. */
  private static final long BATCH_BYTES = 64 << 10;

  private static final long BYTES_PER_CHECK = 256;

  private final Dispatcher dispatcher;
  private final Runnable onCheck;
  private final Runnable onDrop;
  private final Runnable onRepair;

  /** The reads to check, with their clocks set to zero, and about how much each found. */
  private final Map<Read, Long> waiting = new LinkedHashMap<>();

  private boolean busy;

  public BackgroundRepair(
      Dispatcher dispatcher, Runnable onCheck, Runnable onDrop, Runnable onRepair) {
    this.dispatcher = dispatcher;
    this.onCheck = onCheck;
    this.onDrop = onDrop;
    this.onRepair = onRepair;
  }

  /** Wraps the callback of a fetch from one replica, so that the partition is checked later. */
  public Callback<Fetch.Result> after(
      Table table, ReadCommand command, Callback<Fetch.Result> callback) {
    return new Callback<>() {
      @Override
      public void onSuccess(Fetch.Result result) {
        if (result.hasOthers() && command.scope() instanceof PartitionKey) {
          note(table, command, result);
        }
        callback.onSuccess(result);
      }

      @Override
      public void onFailure(CqlException error) {
        callback.onFailure(error);
      }
    };
  }

  private void note(Table table, ReadCommand command, Fetch.Result result) {
    if (waiting.size() >= MAX_WAITING) {
      onDrop.run();
      return;
    }
    Read read = new Read(table.storageId(), command.at(0));
    waiting.put(read, BYTES_PER_CHECK + result.findings().weight());
    if (!busy) {
      busy = true;
      dispatcher.loop().schedule(PAUSE, this::checkBatch);
    }
  }

  private void checkBatch() {
    busy = !waiting.isEmpty();
    if (!busy) {
      return;
    }
    Batch batch = new Batch(dispatcher.cluster().metadata());
    Iterator<Map.Entry<Read, Long>> next = waiting.entrySet().iterator();
    while (next.hasNext() && batch.bytes < BATCH_BYTES) {
      Map.Entry<Read, Long> entry = next.next();
      batch.add(entry.getKey(), entry.getValue());
      next.remove();
    }
    batch.send();
  }

  private static final class Check {
    private final Table table;
    private final Read read;
    private @Nullable Long digest;
    private boolean differs;

    Check(Table table, Read read) {
      this.table = table;
      this.read = read;
    }
  }

  /** The next batch waits until this one's digests and repairs are done. */
  private final class Batch implements ReplyHandler<List<Long>> {
    private final ClusterMetadata metadata;
    private final Map<UUID, List<Check>> checksByReplica = new LinkedHashMap<>();
    private long bytes;
    private int outstanding = 1;

    Batch(ClusterMetadata metadata) {
      this.metadata = metadata;
    }

    void add(Read read, long weight) {
      Table table = metadata.schema().tableByStorageId(read.tableId());
      if (table == null) {
        return;
      }
      bytes += weight;
      onCheck.run();
      ReadCommand command = read.command().at(dispatcher.clock().nowSeconds());
      Check check = new Check(table, new Read(read.tableId(), command));
      long token = ((PartitionKey) command.scope()).token();
      for (Member member : metadata.placement(table.keyspace()).replicas(token).all()) {
        checksByReplica.computeIfAbsent(member.hostId(), id -> new ArrayList<>()).add(check);
      }
    }

    void send() {
      long deadline = dispatcher.clock().nanoTime() + dispatcher.timeout().toNanos();
      for (Member member : metadata.members()) {
        List<Check> checks = checksByReplica.get(member.hostId());
        if (checks != null && dispatcher.cluster().isAlive(member)) {
          outstanding++;
          List<Read> reads = checks.stream().map(check -> check.read).toList();
          var verb = dispatcher.replica().endpoints().digests().verb();
          dispatcher.messenger().request(member, verb, reads, metadata.epoch(), deadline, this);
        }
      }
      finishOne();
    }

    @Override
    public void onReply(Peer from, List<Long> digests) {
      List<Check> checks = checksByReplica.getOrDefault(from.hostId(), List.of());
      for (int i = 0; i < checks.size(); i++) {
        Check check = checks.get(i);
        if (check.digest == null) {
          check.digest = digests.get(i);
        } else if (!check.differs && !check.digest.equals(digests.get(i))) {
          check.differs = true;
          mend(check);
        }
      }
      finishOne();
    }

    @Override
    public void onFailure(Peer from, Failure failure) {
      finishOne();
    }

    private void mend(Check check) {
      outstanding++;
      Callback<Fetch.Result> done = Callback.of(result -> finishOne(), error -> finishOne());
      Fetch.mendAll(dispatcher, onRepair, check.table, check.read.command(), done);
    }

    private void finishOne() {
      if (--outstanding == 0) {
        Duration pause = PAUSE.multipliedBy(Math.min(20, Math.max(1, bytes / BATCH_BYTES)));
        dispatcher.loop().schedule(pause, BackgroundRepair.this::checkBatch);
      }
    }
  }
}
