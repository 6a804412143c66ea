package io.colonnade.node.internal.repair;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.repair.RepairVerbs.Idle;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.replica.paxos.Acceptor;
import io.colonnade.node.internal.replica.paxos.PaxosState;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Snapshot;
import io.colonnade.node.internal.storage.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Removes the Paxos state of partitions that have no data left. Each replica drives the rounds for
 * the states that it holds, since no other need have heard of them.
 *
 * <p>Some replicas may forget a state while others keep it, so nothing in it may matter any more:
 *
 * <ul>
 *   <li>No replica holds an update, which another's state might be all that rules out.
 *   <li>No replica holds data, whose timestamps the next update would have to exceed. That is asked
 *       on both sides of the fences, since a tombstone may be on its way between two replicas.
 *   <li>Its ballots are from before the {@link Fences}. So no proposer still needs its lineage, and
 *       every ballot to come is above them.
 * </ul>
 */
final class PaxosPurger {
  private static final int STEP_STATES = 4096;
  private static final long ROUND_BYTES = 1 << 20;

  private final Parts node;
  private final Calls calls;
  private final Job job;
  private final Table table;
  private final long cutOffSeconds;
  private final List<Partition> gathered = new ArrayList<>();
  private long gatheredBytes;

  /** No member may hold a range that it has lost. States used since the cut-off are left alone. */
  PaxosPurger(Parts node, Calls calls, Job job, Table table, long cutOffSeconds) {
    this.node = node;
    this.calls = calls;
    this.job = job;
    this.table = table;
    this.cutOffSeconds = cutOffSeconds;
  }

  CompletableFuture<Nothing> run() {
    return Steps.through(KeyRange.of(table, TokenRange.ALL), this::gather)
        .thenCompose(unused -> round());
  }

  private CompletableFuture<Partial<List<PartitionKey>>> gather(KeyRange range) {
    return calls
        .step(epoch -> node.inBackground(() -> read(range)))
        .thenCompose(
            found -> {
              for (PartitionKey key : found.value()) {
                gathered.add(Partition.empty(key));
                gatheredBytes += key.bytes().length + 2 * Long.BYTES;
              }
              return (gatheredBytes < ROUND_BYTES ? Steps.done() : round())
                  .thenApply(unused -> found);
            });
  }

  private Partial<List<PartitionKey>> read(KeyRange range) {
    List<PartitionKey> found = new ArrayList<>();
    long[] bytes = {0};
    try (Snapshot snapshot = node.store().snapshot();
        Scan scan = new Scan(snapshot, Space.PAXOS)) {
      byte[] rest =
          scan.over(
              range,
              (key, value) -> {
                long micros = PaxosState.CODEC.fromBytes(value).promised().micros();
                Keys keys = Keys.of(key);
                if (MICROSECONDS.toSeconds(micros) <= cutOffSeconds
                    && !Acceptor.hasData(snapshot, keys)) {
                  found.add(keys.partition());
                }
                bytes[0] += key.length + value.length;
                return scan.visited() < STEP_STATES && bytes[0] < ROUND_BYTES;
              });
      return new Partial<>(found, rest);
    }
  }

  private CompletableFuture<Nothing> round() {
    if (gathered.isEmpty()) {
      return Steps.done();
    }
    List<Partition> partitions = List.copyOf(gathered);
    gathered.clear();
    gatheredBytes = 0;
    return Purger.hold(node, calls, table, partitions)
        .thenCompose(unused -> idle(partitions, Long.MAX_VALUE))
        .thenCompose(idle -> idle.isEmpty() ? Steps.done() : forget(idle));
  }

  private CompletableFuture<Nothing> forget(List<Partition> partitions) {
    return new Fences(node, calls, table)
        .shutOutOlderWork()
        .thenCompose(
            era ->
                idle(partitions, era)
                    .thenCompose(
                        idle -> {
                          job.addBytes(Updates.weight(idle));
                          return calls.askReplicas(
                              table, idle, RepairVerbs.FORGET_PAXOS, rows -> new Idle(rows, era));
                        }))
        .thenCompose(unused -> Steps.done());
  }

  /** Those of the partitions that are idle on every replica. */
  private CompletableFuture<List<Partition>> idle(List<Partition> partitions, long era) {
    return calls
        .askReplicas(table, partitions, RepairVerbs.NOT_IDLE, rows -> new Idle(rows, era))
        .thenApply(
            keysByReplica -> {
              Set<PartitionKey> busy =
                  keysByReplica.stream().flatMap(List::stream).collect(Collectors.toSet());
              return partitions.stream().filter(each -> !busy.contains(each.key())).toList();
            });
  }
}
