package io.colonnade.node.internal.coordinator.write;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.replica.Answer;
import io.colonnade.node.internal.replica.Endpoint;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.node.internal.replica.writer.Writer;
import io.colonnade.node.internal.storage.Space;
import java.util.List;

/**
 * Keeps logged batches on this node, for {@link Replay} to finish if their coordinator does not.
 */
public final class BatchLog {
  /** A logged batch. */
  record Entry(BacklogKey key, List<Write> writes) {
    static final Codec<Entry> CODEC =
        Codec.of(
            (entry, out) -> {
              BacklogKey.CODEC.write(entry.key, out);
              Write.LIST_CODEC.write(entry.writes, out);
            },
            in -> new Entry(BacklogKey.CODEC.read(in), Write.LIST_CODEC.read(in)));
  }

  private final Cluster cluster;
  private final Writer writer;
  private final Endpoint<Entry, Nothing> store;
  private final Endpoint<BacklogKey, Nothing> remove;

  public BatchLog(Cluster cluster, Messaging messaging, Writer writer) {
    this.cluster = cluster;
    this.writer = writer;
    store = Endpoint.serve(messaging, 48, "log batch", Entry.CODEC, Codec.NOTHING, this::onStore);
    remove =
        Endpoint.serve(
            messaging, 49, "drop batch", BacklogKey.CODEC, Codec.NOTHING, this::onRemove);
  }

  Endpoint<Entry, Nothing> store() {
    return store;
  }

  Endpoint<BacklogKey, Nothing> remove() {
    return remove;
  }

  private void onStore(Entry entry, Exchange<Nothing> exchange) {
    byte[] value = Write.LIST_CODEC.toBytes(entry.writes);
    writer.submit(
        exchange.loop(),
        value.length,
        transaction -> {
          boolean current = isCurrent(entry, exchange.epoch());
          if (current) {
            transaction.put(Space.BACKLOG, entry.key.bytes(), value);
          }
          return current;
        },
        Callback.of(
            stored -> {
              if (stored) {
                exchange.reply(NOTHING);
              } else {
                exchange.fail(Failure.STALE_EPOCH);
              }
            },
            error -> exchange.fail(Answer.toFailure(error))));
  }

  private void onRemove(BacklogKey key, Exchange<Nothing> exchange) {
    writer.submit(
        exchange.loop(),
        0,
        transaction -> {
          transaction.delete(Space.BACKLOG, key.bytes());
          return NOTHING;
        },
        Callback.of(exchange::reply, error -> exchange.fail(Answer.toFailure(error))));
  }

  private boolean isCurrent(Entry entry, long epoch) {
    ClusterMetadata metadata = cluster.metadata();
    return entry.writes.stream()
        .allMatch(write -> Answer.currentTable(metadata, write.tableId(), epoch) != null);
  }
}
