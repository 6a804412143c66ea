package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableChange;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Makes sure that nothing which has been sent to a table so far can still arrive. */
final class Fences {
  private static final int SETTLE_ATTEMPTS = 50;
  private static final long SETTLE_PAUSE_NANOS = Duration.ofMillis(200).toNanos();

  private final Parts node;
  private final Calls calls;
  private final Table table;

  Fences(Parts node, Calls calls, Table table) {
    this.node = node;
    this.calls = calls;
    this.table = table;
  }

  /**
   * A fence raises the table's epoch. Every member then reports that it has no request, hint or
   * logged batch from before it. A second fence shuts out delayed copies of those.
   *
   * @return the table's epoch between the two. All work that is left was begun at it or later.
   */
  CompletableFuture<Long> shutOutOlderWork() {
    return fence()
        .thenCompose(
            epoch ->
                Steps.all(calls.planned().members(), member -> awaitSettled(member, epoch))
                    .thenCompose(unused -> fence())
                    .thenApply(unused -> epoch));
  }

  private CompletableFuture<Long> fence() {
    return node.propose(new TableChange.Fence(table.storageId()))
        .thenApply(
            unused -> {
              Table fenced = node.cluster().metadata().schema().tableByStorageId(table.storageId());
              if (fenced == null) {
                throw new RepairException("Table " + table + " was dropped or truncated.");
              }
              return fenced.epoch();
            });
  }

  private CompletableFuture<Nothing> awaitSettled(Member member, long epoch) {
    int[] attempts = {0};
    return Steps.whileTrue(
        () ->
            calls
                .ask(member, RepairVerbs.SETTLED, epoch)
                .thenCompose(
                    settled -> {
                      if (settled) {
                        return CompletableFuture.completedFuture(false);
                      }
                      if (++attempts[0] == SETTLE_ATTEMPTS) {
                        throw new RepairException(
                            "Node " + member + " still has older writes to deliver.");
                      }
                      return Steps.pause(node.loop(), SETTLE_PAUSE_NANOS).thenApply(unused -> true);
                    }));
  }
}
