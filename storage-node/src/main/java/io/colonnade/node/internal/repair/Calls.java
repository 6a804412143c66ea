package io.colonnade.node.internal.repair;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Placement;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.messaging.Verb;
import io.colonnade.node.internal.repair.RepairVerbs.Rows;
import io.colonnade.node.internal.schema.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;

/**
 * The requests of one job. A job is planned for one placement of the data, so its calls fail once a
 * move begins or ends.
 */
final class Calls {
  private static final long TIMEOUT_NANOS = Duration.ofSeconds(20).toNanos();
  private static final int STALE_ATTEMPTS = 5;

  /** A throttled job rests this many times as long as it waited, so it works 5% of the time. */
  private static final int REST_FACTOR = 19;

  private static final long MAX_REST_NANOS = Duration.ofSeconds(5).toNanos();

  private final Parts node;
  private final boolean throttled;
  private final ClusterMetadata planned;
  private boolean cancelled;

  Calls(Parts node, boolean throttled) {
    this.node = node;
    this.throttled = throttled;
    this.planned = node.cluster().metadata();
  }

  /** The metadata when the job began. */
  ClusterMetadata planned() {
    return planned;
  }

  void cancel() {
    cancelled = true;
  }

  boolean isObsolete() {
    return cancelled || node.cluster().metadata().topologyEpoch() != planned.topologyEpoch();
  }

  /** A request that carries no data that was read earlier, and so may be sent at any epoch. */
  <Q, R> CompletableFuture<R> ask(Member member, Verb<Q, R> verb, Q request) {
    return step(epoch -> ask(member, verb, request, epoch));
  }

  /** Sends each update to all of its replicas, and gives their replies. */
  <R> CompletableFuture<List<R>> askReplicas(
      Table table, List<Partition> updates, Verb<Rows, R> verb) {
    return askReplicas(table, updates, verb, rows -> rows);
  }

  /** The same, with each replica's share wrapped in a request. */
  <Q, R> CompletableFuture<List<R>> askReplicas(
      Table table, List<Partition> updates, Verb<Q, R> verb, Function<Rows, Q> request) {
    Placement placement = planned.placement(table.keyspace());
    Map<UUID, List<Partition>> shares = new LinkedHashMap<>();
    for (Partition update : updates) {
      for (Member replica : placement.replicas(update.key().token()).all()) {
        shares.computeIfAbsent(replica.hostId(), unused -> new ArrayList<>()).add(update);
      }
    }
    return Steps.all(
        List.copyOf(shares.entrySet()),
        share ->
            ask(
                requireNonNull(planned.member(share.getKey())),
                verb,
                request.apply(new Rows(table.storageId(), share.getValue()))));
  }

  /**
   * Runs requests that must share an epoch, such as a read and the write of what it found. If the
   * table changes meanwhile, all of them are run again: data is never sent under a newer epoch than
   * it was read at, which is what lets a purge shut old data out.
   */
  <R> CompletableFuture<R> step(LongFunction<CompletableFuture<R>> atEpoch) {
    long start = node.env().clock().nanoTime();
    return attempt(atEpoch, 1).thenCompose(result -> rest(start).thenApply(unused -> result));
  }

  <Q, R> CompletableFuture<R> ask(Member member, Verb<Q, R> verb, Q request, long epoch) {
    CompletableFuture<R> reply = new CompletableFuture<>();
    Consumer<Failure> fail =
        failure ->
            reply.completeExceptionally(
                new RepairException(
                    "Node " + member + ": " + failure, failure.kind() == Failure.Kind.STALE_EPOCH));
    long deadline = node.env().clock().nanoTime() + TIMEOUT_NANOS;
    node.messaging()
        .messenger(node.loop())
        .request(member, verb, request, epoch, deadline, ReplyHandler.of(reply::complete, fail));
    return reply;
  }

  private <R> CompletableFuture<R> attempt(LongFunction<CompletableFuture<R>> atEpoch, int count) {
    // Read first: if the job is not obsolete afterwards, this epoch has the planned placement.
    long epoch = node.cluster().metadata().epoch();
    if (isObsolete()) {
      return CompletableFuture.failedFuture(
          new RepairException("The cluster's ranges have moved meanwhile."));
    }
    return atEpoch
        .apply(epoch)
        .exceptionallyCompose(
            failure ->
                count < STALE_ATTEMPTS && RepairException.isStaleEpoch(failure)
                    ? attempt(atEpoch, count + 1)
                    : CompletableFuture.failedFuture(failure));
  }

  private CompletableFuture<Nothing> rest(long start) {
    long worked = node.env().clock().nanoTime() - start;
    return throttled
        ? Steps.pause(node.loop(), Math.min(worked * REST_FACTOR, MAX_REST_NANOS))
        : Steps.done();
  }
}
