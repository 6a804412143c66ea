package io.colonnade.node.internal.repair;

import com.google.common.primitives.Ints;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.env.Codec.Nothing;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Makes two replicas agree on a range. It walks down their hash trees, only where they differ, and
 * then copies only the entries that the other lacks.
 */
final class RangeSync {
  private static final int FAN_OUT = 16;

  /** Up to this many entries are compared by listing their hashes. */
  private static final int LISTED_ENTRIES = 128;

  /** Bounds the entries that one request for cuts reads. */
  private static final int MAX_PIECE_ENTRIES = 16 << 10;

  private final Calls calls;
  private final Job job;
  private final Member source;
  private final Member target;
  private final boolean bothWays;

  private RangeSync(Calls calls, Job job, Member source, Member target, boolean bothWays) {
    this.calls = calls;
    this.job = job;
    this.source = source;
    this.target = target;
    this.bothWays = bothWays;
  }

  /** Leaves each replica with all that the other held when it began. */
  static CompletableFuture<?> exchange(Calls calls, Job job, Member a, Member b, KeyRange range) {
    return new RangeSync(calls, job, a, b, true).sync(range);
  }

  /** Leaves the target with all that the source held when it began. */
  static CompletableFuture<?> pull(
      Calls calls, Job job, Member source, Member target, KeyRange range) {
    return new RangeSync(calls, job, source, target, false).sync(range);
  }

  private CompletableFuture<?> sync(KeyRange range) {
    return Steps.all(List.of(source, target), member -> summarize(member, range))
        .thenCompose(both -> mend(range, both.get(0), both.get(1)));
  }

  private CompletableFuture<Nothing> mend(KeyRange range, Summary atSource, Summary atTarget) {
    long most = Math.max(atSource.entries(), atTarget.entries());
    if (atSource.equals(atTarget) || (atSource.entries() == 0 && !bothWays)) {
      return Steps.done();
    }
    if (most <= LISTED_ENTRIES || atSource.entries() == 0 || atTarget.entries() == 0) {
      // A replica that was empty would only send back what it has just been given.
      boolean back = bothWays && atTarget.entries() > 0;
      return copy(source, target, range)
          .thenCompose(unused -> back ? copy(target, source, range) : Steps.done());
    }
    if (Leaves.first(range) < Leaves.last(range)) {
      return Steps.each(Leaves.split(range, FAN_OUT), this::sync);
    }
    return splitByEntries(range, most == atSource.entries() ? source : target, most);
  }

  /** Within a leaf, which may be one wide partition, the fuller replica says where to cut. */
  private CompletableFuture<Nothing> splitByEntries(KeyRange range, Member fuller, long entries) {
    int pieceEntries =
        Ints.constrainToRange(
            Ints.saturatedCast(entries / FAN_OUT + 1), LISTED_ENTRIES / 2, MAX_PIECE_ENTRIES);
    return Steps.through(
        range,
        left ->
            calls
                .ask(fuller, RepairVerbs.CUT, new RepairVerbs.Cut(left, pieceEntries, FAN_OUT))
                .thenCompose(
                    cuts -> {
                      KeyRange covered =
                          cuts.rest() == null ? left : new KeyRange(left.start(), cuts.rest());
                      return Steps.each(covered.cutAt(cuts.value()), this::sync)
                          .thenApply(unused -> cuts);
                    }));
  }

  private CompletableFuture<Summary> summarize(Member member, KeyRange range) {
    Summary[] total = {Summary.EMPTY};
    return Steps.through(
            range,
            left ->
                calls
                    .ask(member, RepairVerbs.SUMMARIZE, left)
                    .thenApply(
                        partial -> {
                          total[0] = total[0].plus(partial.value());
                          return partial;
                        }))
        .thenApply(unused -> total[0]);
  }

  private CompletableFuture<Nothing> copy(Member from, Member to, KeyRange range) {
    return calls
        .ask(to, RepairVerbs.LIST, range)
        .thenCompose(
            held ->
                Steps.through(
                    range, left -> copySome(from, to, new RepairVerbs.Fetch(left, held))));
  }

  private CompletableFuture<Partial<List<Partition>>> copySome(
      Member from, Member to, RepairVerbs.Fetch fetch) {
    return calls.step(
        epoch ->
            calls
                .ask(from, RepairVerbs.FETCH, fetch, epoch)
                .thenCompose(
                    found ->
                        merge(
                                to,
                                new RepairVerbs.Rows(fetch.range().tableId(), found.value()),
                                epoch)
                            .thenApply(unused -> found)));
  }

  private CompletableFuture<?> merge(Member to, RepairVerbs.Rows rows, long epoch) {
    job.addBytes(Updates.weight(rows.updates()));
    return rows.updates().isEmpty() ? Steps.done() : calls.ask(to, RepairVerbs.MERGE, rows, epoch);
  }
}
