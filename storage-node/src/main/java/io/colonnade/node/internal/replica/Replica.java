package io.colonnade.node.internal.replica;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;
import static io.colonnade.node.internal.replica.Endpoint.serve;
import static io.colonnade.node.internal.replica.Requests.listOf;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.replica.Requests.Prepare;
import io.colonnade.node.internal.replica.Requests.Propose;
import io.colonnade.node.internal.replica.Requests.Read;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.node.internal.replica.layout.Merger;
import io.colonnade.node.internal.replica.paxos.Acceptor;
import io.colonnade.node.internal.replica.paxos.Ballot;
import io.colonnade.node.internal.replica.paxos.Promise;
import io.colonnade.node.internal.replica.writer.ReadAhead;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.replica.writer.Writer;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Store;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** This node's copy of the data. Safe to use from any loop. */
public final class Replica {
  /**
   * What coordinators ask of replicas.
   *
   * @param digests answers many reads at once, with 0 for each that it cannot
   * @param accept answers with the ballot that the replica has promised
   */
  public record Endpoints(
      Endpoint<Write, Nothing> write,
      Endpoint<Read, Findings> read,
      Endpoint<Read, Long> digest,
      Endpoint<List<Read>, List<Long>> digests,
      Endpoint<Prepare, Promise> prepare,
      Endpoint<Propose, Ballot> accept,
      Endpoint<Propose, Nothing> commit) {}

  private final Cluster cluster;
  private final Store store;
  private final Writer writer;
  private final Merger merger = new Merger();
  private final Reads reads;
  private final Endpoints endpoints;

  /** Serves its verbs from now on. Writes beyond {@code maxQueuedBytes} are refused as overload. */
  public Replica(
      Environment env, Store store, Cluster cluster, Messaging messaging, long maxQueuedBytes) {
    this.cluster = cluster;
    this.store = store;
    writer = new Writer(env, store, maxQueuedBytes);
    reads = new Reads(env, cluster, store, writer.counters());
    new Housekeeping(env, cluster, store, writer, merger).start();
    Codec<Findings> findings = Codec.of(Findings::writeTo, Findings::readFrom);
    Codec<Promise> promise = Codec.of(Promise::writeTo, Promise::readFrom);
    Codec<Ballot> ballot = Codec.of(Ballot::writeTo, Ballot::readFrom);
    endpoints =
        new Endpoints(
            serve(messaging, 32, "write", Write.CODEC, Codec.NOTHING, this::write),
            serve(messaging, 33, "read", Read.CODEC, findings, reads::findings),
            serve(messaging, 34, "digest", Read.CODEC, Codec.LONG, reads::digest),
            serve(messaging, 35, "digests", listOf(Read.CODEC), listOf(Codec.LONG), reads::digests),
            serve(messaging, 36, "prepare", Prepare.CODEC, promise, this::prepare),
            serve(messaging, 37, "accept", Propose.CODEC, ballot, this::accept),
            serve(messaging, 38, "commit", Propose.CODEC, Codec.NOTHING, this::commit));
  }

  public Endpoints endpoints() {
    return endpoints;
  }

  /** For reading and for checkpoints. Changes to table data go through the {@link #writer}. */
  public Store store() {
    return store;
  }

  public Writer writer() {
    return writer;
  }

  /** Merges an update, in a task of the writer. */
  public void merge(Transaction transaction, Table table, Partition update) {
    merger.merge(transaction, table, update);
  }

  /** A partition's Paxos state, in a task of the writer. */
  public Acceptor acceptor(Transaction transaction, Table table, PartitionKey key) {
    return new Acceptor(transaction, merger, table, key);
  }

  /** What this replica alone holds for a command, tombstones included. It waits for the disk. */
  public Findings read(Table table, ReadCommand command) {
    return reads.fromDisk(table, command, true);
  }

  /** Runs work that waits for the disk on the read pool, and reports on the loop. */
  public <R> void inReadPool(Loop loop, Supplier<R> work, Callback<R> callback) {
    reads.inPool(loop, work, callback);
  }

  private void write(Write write, Exchange<Nothing> exchange) {
    ReadAhead head =
        write.updates().size() == 1
            ? reads.readAhead(exchange.loop(), write.tableId(), write.updates().get(0).key())
            : null;
    change(
        write.tableId(),
        write.weight() + (head == null ? 0 : head.bytes()),
        exchange,
        (transaction, table) -> {
          transaction.offer(head);
          for (int i = 0; i < write.updates().size(); i++) {
            merger.merge(transaction, table, write.updates().get(i));
          }
          return NOTHING;
        });
  }

  private void prepare(Prepare prepare, Exchange<Promise> exchange) {
    ReadCommand command = prepare.read().command();
    change(
        prepare.read().tableId(),
        prepare.commit() == null ? 0 : prepare.commit().weight(),
        exchange,
        (transaction, table) -> {
          Acceptor acceptor = acceptor(transaction, table, (PartitionKey) command.scope());
          if (prepare.commit() != null) {
            acceptor.commit(prepare.commit());
          }
          return acceptor.prepare(prepare.ballot(), command);
        });
  }

  private void accept(Propose propose, Exchange<Ballot> exchange) {
    change(
        propose.tableId(),
        propose.proposal().weight(),
        exchange,
        (transaction, table) ->
            acceptor(transaction, table, propose.key()).accept(propose.proposal()));
  }

  private void commit(Propose propose, Exchange<Nothing> exchange) {
    change(
        propose.tableId(),
        propose.proposal().weight(),
        exchange,
        (transaction, table) -> {
          acceptor(transaction, table, propose.key()).commit(propose.proposal());
          return NOTHING;
        });
  }

  private <R> void change(
      long tableId, long bytes, Exchange<R> exchange, BiFunction<Transaction, Table, R> work) {
    Answer<R> answer = new Answer<>(cluster, tableId, exchange);
    writer.submit(
        exchange.loop(), bytes, transaction -> work.apply(transaction, answer.table()), answer);
  }
}
