package io.colonnade.node.internal.repair;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.RangeFetcher;
import io.colonnade.node.internal.cluster.Transfer;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.repair.RepairVerbs.Entry;
import io.colonnade.node.internal.schema.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Fetches moving ranges by comparing hashes with each source in turn. So it needs no record of its
 * progress: after a restart, and from a second source, only what is still missing is sent.
 */
final class Streaming implements RangeFetcher {
  private static final long RETRY_NANOS = Duration.ofMillis(500).toNanos();

  private record Source(Member member, KeyRange range) {}

  private final Parts node;
  private final Jobs jobs;

  Streaming(Parts node, Jobs jobs) {
    this.node = node;
    this.jobs = jobs;
  }

  /** Every request carries this node's newest epoch, which is at least the move's. */
  @Override
  public Cancellable fetch(long epoch, List<Transfer> transfers, Runnable done) {
    Calls calls = new Calls(node, false);
    List<Source> sources = sources(calls.planned(), transfers);
    Member self = requireNonNull(calls.planned().member(node.cluster().selfId()));
    jobs.start(
        Job.Kind.STREAMING,
        transfers.size() + " ranges",
        job ->
            job.each(sources, source -> Steps.whileTrue(() -> attempt(calls, job, source, self)))
                .thenRun(
                    () -> {
                      if (!calls.isObsolete()) {
                        done.run();
                      }
                    }));
    return calls::cancel;
  }

  /** Gives whether to try again. */
  private CompletableFuture<Boolean> attempt(Calls calls, Job job, Source source, Member self) {
    if (!node.hasTable(source.range.tableId())) {
      return CompletableFuture.completedFuture(false);
    }
    // Paxos state comes first: a value that leaves it later has been committed to the rows.
    return Steps.through(source.range, left -> copyPaxos(calls, source.member, self, left))
        .thenCompose(unused -> RangeSync.pull(calls, job, source.member, self, source.range))
        .thenApply(unused -> false)
        .exceptionallyCompose(
            failure -> {
              job.noteError(failure);
              return calls.isObsolete()
                  ? CompletableFuture.failedFuture(failure)
                  : Steps.pause(node.loop(), RETRY_NANOS).thenApply(unused -> true);
            });
  }

  private static CompletableFuture<Partial<List<Entry>>> copyPaxos(
      Calls calls, Member from, Member to, KeyRange range) {
    return calls.step(
        epoch ->
            calls
                .ask(from, RepairVerbs.FETCH_PAXOS, range, epoch)
                .thenCompose(
                    found ->
                        found.value().isEmpty()
                            ? CompletableFuture.completedFuture(found)
                            : calls
                                .ask(to, RepairVerbs.MERGE_PAXOS, found.value(), epoch)
                                .thenApply(unused -> found)));
  }

  private static List<Source> sources(ClusterMetadata metadata, List<Transfer> transfers) {
    List<Source> sources = new ArrayList<>();
    for (Table table : metadata.schema().tables()) {
      for (Member member : metadata.members()) {
        List<TokenRange> ranges =
            transfers.stream()
                .filter(transfer -> transfer.keyspace().equals(table.keyspace()))
                .filter(
                    transfer ->
                        transfer.sources().stream()
                            .anyMatch(source -> source.hostId().equals(member.hostId())))
                .map(Transfer::range)
                .toList();
        Ranges.joined(table, ranges).forEach(range -> sources.add(new Source(member, range)));
      }
    }
    return sources;
  }
}
