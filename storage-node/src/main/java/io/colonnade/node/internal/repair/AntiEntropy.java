package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Compares replicas pair by pair, so that they converge with no reads. */
final class AntiEntropy {
  private record Pairing(Member a, Member b, KeyRange range) {}

  private final Parts node;

  AntiEntropy(Parts node) {
    this.node = node;
  }

  /**
   * One throttled pass, against each live member that joined after this one. The others compare
   * themselves with this node. A comparison that fails does not hold up the rest.
   */
  CompletableFuture<?> background(Job job) {
    Calls calls = new Calls(node, true);
    List<Pairing> pairings =
        pairings(calls.planned(), calls.planned().schema().tables()).stream()
            .filter(pairing -> node.isSelf(pairing.a) && node.cluster().isAlive(pairing.b))
            .toList();
    return exchangeAll(calls, job, pairings);
  }

  /** Compares all pairs of the cluster at full speed. When it is done, all replicas agree. */
  CompletableFuture<?> now(Job job, List<Table> tables) {
    Calls calls = new Calls(node, false);
    return exchangeAll(calls, job, pairings(calls.planned(), tables));
  }

  private CompletableFuture<?> exchangeAll(Calls calls, Job job, List<Pairing> pairings) {
    List<Throwable> failures = new ArrayList<>();
    return job.each(
            pairings,
            pairing ->
                RangeSync.exchange(calls, job, pairing.a, pairing.b, pairing.range)
                    .handle(
                        (unused, failure) ->
                            failure != null
                                && node.hasTable(pairing.range.tableId())
                                && failures.add(failure)))
        .thenCompose(
            unused ->
                failures.isEmpty()
                    ? Steps.done()
                    : CompletableFuture.failedFuture(failures.get(0)));
  }

  /**
   * In this order one pass is enough: a range's first replica gathers everything and hands it to
   * the last, which then meets each of the others.
   */
  private static List<Pairing> pairings(ClusterMetadata metadata, List<Table> tables) {
    List<Pairing> pairings = new ArrayList<>();
    List<Member> members = metadata.members();
    for (int i = 0; i < members.size(); i++) {
      Member a = members.get(i);
      for (Member b : members.subList(i + 1, members.size())) {
        for (Table table : tables) {
          Ranges.where(
                  metadata,
                  table,
                  replicas ->
                      replicas.current().contains(a.hostId())
                          && replicas.current().contains(b.hostId()))
              .forEach(range -> pairings.add(new Pairing(a, b, range)));
        }
      }
    }
    return pairings;
  }
}
