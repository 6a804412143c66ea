package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Removes tombstones and expired cells, in rounds, without ever letting deleted data return. The
 * first replica of a range drives its rounds:
 *
 * <ol>
 *   <li>Every member says that it holds no range that it has lost, and tells its time. The slowest
 *       clock, less the table's {@code gc_grace_seconds}, is the cut-off.
 *   <li>This node gathers some of its dead data, and every replica merges it. Now no replica holds
 *       what it hides. Any Paxos value in those partitions is superseded.
 *   <li>{@link Fences} shut out every older write.
 *   <li>Every replica drops exactly that dead data.
 * </ol>
 *
 * <p>A round that fails at any point, or meets a move, has changed nothing that a query can see.
 */
final class Purger {
  private static final long ROUND_BYTES = 4 << 20;
  private static final long RECLAIM_BYTES = 1 << 20;
  private static final int RECLAIM_ONE_IN = 5;

  private final Parts node;
  private final Calls calls;
  private final Job job;
  private final Table table;
  private final List<Member> members;
  private final List<Partition> gathered = new ArrayList<>();
  private long gatheredBytes;
  private long entries;
  private long deadEntries;

  Purger(Parts node, Job job, Table table) {
    this.node = node;
    this.calls = new Calls(node, true);
    this.job = job;
    this.table = table;
    this.members = calls.planned().members();
  }

  static long graceSeconds(Table table) {
    return Long.parseLong(table.options().value("gc_grace_seconds"));
  }

  /** One pass over the table's ranges that this node is the first replica of. */
  CompletableFuture<?> run() {
    if (calls.planned().isMoving()) {
      return CompletableFuture.failedFuture(new RepairException("Ranges are moving."));
    }
    List<KeyRange> ranges =
        Ranges.where(
            calls.planned(),
            table,
            replicas -> replicas.current().members().stream().limit(1).anyMatch(node::isSelf));
    return Steps.all(
            members, member -> calls.ask(member, RepairVerbs.CLOCK_IF_CLEAN, table.storageId()))
        .thenCompose(clocks -> purge(ranges, Collections.min(clocks) - graceSeconds(table)));
  }

  private CompletableFuture<Nothing> purge(List<KeyRange> ranges, long cutOffSeconds) {
    DeadData dead = new DeadData(table, cutOffSeconds);
    return job.each(ranges, range -> Steps.through(range, left -> gather(left, dead)))
        .thenCompose(unused -> round())
        .thenCompose(unused -> reclaim())
        .thenCompose(unused -> new PaxosPurger(node, calls, job, table, cutOffSeconds).run());
  }

  private CompletableFuture<Partial<List<Partition>>> gather(KeyRange range, DeadData dead) {
    return calls
        .step(epoch -> node.inBackground(() -> read(range, dead)))
        .thenCompose(
            found -> {
              gathered.addAll(found.value());
              gatheredBytes += Updates.weight(found.value());
              return (gatheredBytes < ROUND_BYTES ? Steps.done() : round())
                  .thenApply(unused -> found);
            });
  }

  private Partial<List<Partition>> read(KeyRange range, DeadData dead) {
    try (Snapshot snapshot = node.store().snapshot()) {
      return Updates.read(
          snapshot,
          range,
          (key, value) -> {
            Partition found = dead.of(snapshot, key, value);
            entries++;
            deadEntries += found == null ? 0 : 1;
            return found;
          });
    }
  }

  private CompletableFuture<Nothing> round() {
    if (gathered.isEmpty()) {
      return Steps.done();
    }
    List<Partition> dead = List.copyOf(gathered);
    long bytes = gatheredBytes;
    gathered.clear();
    gatheredBytes = 0;
    return hold(node, calls, table, dead)
        .thenCompose(unused -> new Fences(node, calls, table).shutOutOlderWork())
        .thenCompose(unused -> calls.askReplicas(table, dead, RepairVerbs.PURGE))
        .thenRun(() -> job.addBytes(bytes))
        .thenCompose(unused -> Steps.done());
  }

  /** Compaction gives space back in its own time. After a large purge it is asked to do so now. */
  private CompletableFuture<?> reclaim() {
    KeyRange all = KeyRange.of(table, TokenRange.ALL);
    return deadEntries * RECLAIM_ONE_IN > entries && job.bytes() >= RECLAIM_BYTES
        ? Steps.all(members, member -> calls.ask(member, RepairVerbs.RECLAIM, all))
        : Steps.done();
  }

  /**
   * Has every replica merge the updates, and supersedes any Paxos value in their partitions. Paxos
   * would send a partition's last value again to replicas that missed it, however old it is.
   */
  static CompletableFuture<Nothing> hold(
      Parts node, Calls calls, Table table, List<Partition> updates) {
    return calls
        .askReplicas(table, updates, RepairVerbs.HOLD)
        .thenCompose(
            keysByReplica ->
                Steps.each(
                    keysByReplica.stream().flatMap(List::stream).distinct().toList(),
                    key ->
                        Steps.<Nothing>await(
                            done -> node.olderWrites().supersede(node.loop(), table, key, done))));
  }
}
