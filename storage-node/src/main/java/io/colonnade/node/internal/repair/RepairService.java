package io.colonnade.node.internal.repair;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import com.google.common.collect.Lists;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Verb;
import io.colonnade.node.internal.repair.RepairVerbs.Cut;
import io.colonnade.node.internal.repair.RepairVerbs.Entry;
import io.colonnade.node.internal.repair.RepairVerbs.Fetch;
import io.colonnade.node.internal.repair.RepairVerbs.Idle;
import io.colonnade.node.internal.repair.RepairVerbs.Rows;
import io.colonnade.node.internal.replica.Answer;
import io.colonnade.node.internal.replica.layout.Entries;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.replica.layout.PartitionPurge;
import io.colonnade.node.internal.replica.paxos.PaxosState;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.replica.writer.Writer;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Snapshot;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/**
 * Answers {@link RepairVerbs}. It reads on the background thread, and changes through the writer.
 */
final class RepairService {
  private static final int MAX_LISTED = 1024;
  private static final int MAX_PAXOS_BYTES = 256 << 10;

  /** Keeps each task of the writer short, so that clients' writes get in between. */
  private static final int UPDATES_PER_TASK = 256;

  private final Parts node;
  private final Jobs jobs;
  private final HashTrees trees;
  private final Cleanup cleanup;

  RepairService(Parts node, Jobs jobs, HashTrees trees, Cleanup cleanup) {
    this.node = node;
    this.jobs = jobs;
    this.trees = trees;
    this.cleanup = cleanup;
  }

  void register() {
    read(RepairVerbs.SUMMARIZE, KeyRange::tableId, (range, table) -> trees.summarize(range));
    read(RepairVerbs.CUT, cut -> cut.range().tableId(), (cut, table) -> cut(cut));
    read(RepairVerbs.LIST, KeyRange::tableId, (range, table) -> list(range));
    read(RepairVerbs.FETCH, fetch -> fetch.range().tableId(), this::fetch);
    read(RepairVerbs.FETCH_PAXOS, KeyRange::tableId, (range, table) -> fetchPaxos(range));
    read(RepairVerbs.CLOCK_IF_CLEAN, id -> id, (id, table) -> clockIfClean(table));
    Messaging messaging = node.messaging();
    messaging.handle(
        RepairVerbs.MERGE,
        (rows, exchange) -> change(rows, exchange, node.replica()::merge, NOTHING));
    messaging.handle(
        RepairVerbs.PURGE,
        (rows, exchange) -> change(rows, exchange, PartitionPurge::purge, NOTHING));
    messaging.handle(RepairVerbs.HOLD, this::hold);
    messaging.handle(RepairVerbs.NOT_IDLE, this::notIdle);
    messaging.handle(RepairVerbs.FORGET_PAXOS, this::forgetPaxos);
    messaging.handle(RepairVerbs.MERGE_PAXOS, this::mergePaxos);
    messaging.handle(RepairVerbs.RECLAIM, this::reclaim);
    messaging.handle(RepairVerbs.SETTLED, this::settled);
  }

  private Partial<List<byte[]>> cut(Cut cut) {
    List<byte[]> cuts = new ArrayList<>();
    int[] seen = {0};
    byte[] rest =
        Scan.over(
            node.store(),
            Space.DATA,
            cut.range(),
            (key, value) -> {
              if (seen[0] > 0 && seen[0] % cut.pieceEntries() == 0) {
                cuts.add(key);
              }
              return ++seen[0] < cut.pieceEntries() * cut.pieces();
            });
    return new Partial<>(cuts, rest);
  }

  private List<Long> list(KeyRange range) {
    List<Long> hashes = new ArrayList<>();
    Scan.over(
        node.store(),
        Space.DATA,
        range,
        (key, value) -> hashes.add(Summary.hashOf(key, value)) && hashes.size() < MAX_LISTED);
    return hashes;
  }

  private Partial<List<Partition>> fetch(Fetch fetch, Table table) {
    Set<Long> except = new HashSet<>(fetch.except());
    try (Snapshot snapshot = node.store().snapshot()) {
      return Updates.read(
          snapshot,
          fetch.range(),
          (key, value) ->
              !except.isEmpty() && except.contains(Summary.hashOf(key, value))
                  ? null
                  : Entries.toUpdate(table, snapshot, key, value));
    }
  }

  private Partial<List<Entry>> fetchPaxos(KeyRange range) {
    List<Entry> entries = new ArrayList<>();
    long[] bytes = {0};
    byte[] rest =
        Scan.over(
            node.store(),
            Space.PAXOS,
            range,
            (key, value) -> {
              entries.add(new Entry(key, value));
              bytes[0] += key.length + value.length;
              return bytes[0] < MAX_PAXOS_BYTES;
            });
    return new Partial<>(entries, rest);
  }

  private long clockIfClean(Table table) {
    if (cleanup.holdsLostRange(table)) {
      throw CqlException.invalid("it still holds a range of " + table + " that it has lost");
    }
    return node.env().clock().nowSeconds();
  }

  /** A restore holds old writes too: a part yet to come may have missed a deletion. */
  private void settled(Long epoch, Exchange<Boolean> exchange) {
    if (jobs.isRunning(Job.Kind.RESTORE)) {
      exchange.fail(Failure.error("it is restoring a snapshot"));
      return;
    }
    node.olderWrites()
        .settled(
            exchange.loop(),
            epoch,
            Callback.of(exchange::reply, error -> exchange.fail(Answer.toFailure(error))));
  }

  private void hold(Rows rows, Exchange<List<PartitionKey>> exchange) {
    List<PartitionKey> withPaxosValue = new ArrayList<>();
    Change hold =
        (transaction, table, update) -> {
          node.replica().merge(transaction, table, update);
          if (node.replica().acceptor(transaction, table, update.key()).state().holdsUpdate()) {
            withPaxosValue.add(update.key());
          }
        };
    change(rows, exchange, hold, withPaxosValue);
  }

  private void notIdle(Idle idle, Exchange<List<PartitionKey>> exchange) {
    List<PartitionKey> busy = new ArrayList<>();
    Change check =
        (transaction, table, update) -> {
          if (!node.replica().acceptor(transaction, table, update.key()).isIdle(idle.era())) {
            busy.add(update.key());
          }
        };
    change(idle.rows(), exchange, check, busy);
  }

  private void forgetPaxos(Idle idle, Exchange<Nothing> exchange) {
    Change forget =
        (transaction, table, update) ->
            node.replica().acceptor(transaction, table, update.key()).forgetIfIdle(idle.era());
    change(idle.rows(), exchange, forget, NOTHING);
  }

  private void mergePaxos(List<Entry> entries, Exchange<Nothing> exchange) {
    Answer<Nothing> answer =
        new Answer<>(node.cluster(), Keys.tableIdOf(entries.get(0).key()), exchange);
    Writer.Task<Nothing> task =
        transaction -> {
          for (Entry entry : entries) {
            node.replica()
                .acceptor(transaction, answer.table(), Keys.of(entry.key()).partition())
                .merge(PaxosState.CODEC.fromBytes(entry.value()));
          }
          return NOTHING;
        };
    long bytes = entries.stream().mapToLong(entry -> entry.value().length).sum();
    node.replica().writer().submit(exchange.loop(), bytes, task, answer);
  }

  private void reclaim(KeyRange range, Exchange<Nothing> exchange) {
    exchange.reply(NOTHING);
    cleanup.reclaim(range);
  }

  private <Q, R> void read(
      Verb<Q, R> verb, ToLongFunction<Q> tableId, BiFunction<Q, Table, R> work) {
    node.messaging()
        .handle(
            verb,
            (request, exchange) -> {
              Answer<R> answer =
                  new Answer<>(node.cluster(), tableId.applyAsLong(request), exchange);
              Steps.report(
                  Steps.on(
                      node.env().background(),
                      exchange.loop(),
                      () -> work.apply(request, answer.table())),
                  answer);
            });
  }

  private interface Change {
    void apply(Transaction transaction, Table table, Partition update);
  }

  private <R> void change(Rows rows, Exchange<R> exchange, Change change, R reply) {
    Answer<R> answer = new Answer<>(node.cluster(), rows.tableId(), exchange);
    CompletableFuture<Nothing> changed =
        Steps.each(
            Lists.partition(rows.updates(), UPDATES_PER_TASK),
            some -> {
              Writer.Task<Nothing> task =
                  transaction -> {
                    Table table = answer.table();
                    some.forEach(update -> change.apply(transaction, table, update));
                    return NOTHING;
                  };
              return Steps.<Nothing>await(
                  done ->
                      node.replica()
                          .writer()
                          .submit(exchange.loop(), Updates.weight(some), task, done));
            });
    Steps.report(changed.thenApply(unused -> reply), answer);
  }
}
