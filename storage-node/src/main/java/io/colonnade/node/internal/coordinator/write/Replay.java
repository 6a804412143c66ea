package io.colonnade.node.internal.coordinator.write;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Goes through one kind of stored write, a chunk at a time, and removes each that it has delivered.
 * Whatever fails stays for the next pass. It runs on the first loop.
 */
abstract class Replay {
  private static final int CHUNK_ENTRIES = 128;
  private static final int CHUNK_BYTES = 1 << 20;

  private record Stored(BacklogKey key, List<Write> writes, int bytes) {}

  final Dispatcher dispatcher;
  private final int kind;
  private boolean running;

  Replay(Dispatcher dispatcher, int kind) {
    this.dispatcher = dispatcher;
    this.kind = kind;
  }

  /** Whether to try this entry now. If not, its owner's later ones wait too. For any thread. */
  abstract boolean isDue(BacklogKey key);

  abstract void deliver(BacklogKey key, Mutation mutation, Callback<Nothing> callback);

  /** Entries of this many bytes are gone. */
  void onRemoved(long bytes) {}

  /** Starts a pass, unless one is under way. */
  final void run() {
    if (!running) {
      running = true;
      continueFrom(BacklogKey.first(kind));
    }
  }

  private void continueFrom(byte[] from) {
    dispatcher
        .replica()
        .inReadPool(
            dispatcher.loop(),
            () -> readChunk(from),
            Callback.of(this::deliverChunk, error -> running = false));
  }

  /** The next entries that are due, all of one owner. */
  private List<Stored> readChunk(byte[] from) {
    List<Stored> chunk = new ArrayList<>();
    int bytes = 0;
    try (Cursor cursor = dispatcher.replica().store().cursor(Space.BACKLOG)) {
      boolean found = cursor.seek(from);
      while (found
          && cursor.key()[0] == kind
          && chunk.size() < CHUNK_ENTRIES
          && bytes < CHUNK_BYTES) {
        BacklogKey key = BacklogKey.of(cursor.key());
        if (!chunk.isEmpty() && !chunk.get(0).key.owner().equals(key.owner())) {
          break;
        }
        if (isDue(key)) {
          byte[] value = cursor.value();
          int size = cursor.key().length + value.length;
          chunk.add(new Stored(key, Write.LIST_CODEC.fromBytes(value), size));
          bytes += size;
          found = cursor.next();
        } else {
          found = cursor.seek(key.afterOwner());
        }
      }
    }
    return chunk;
  }

  private void deliverChunk(List<Stored> chunk) {
    if (chunk.isEmpty()) {
      running = false;
      return;
    }
    List<Stored> delivered = new ArrayList<>();
    BacklogKey last = chunk.get(chunk.size() - 1).key;
    Runnable goOn =
        () -> {
          byte[] bytes = last.bytes();
          // A chunk of which nothing arrives means that its owner's turn is over.
          remove(
              delivered,
              delivered.isEmpty() ? last.afterOwner() : Arrays.copyOf(bytes, bytes.length + 1));
        };
    Fanout.run(
        chunk,
        (stored, done) ->
            Fanout.run(
                mutationsOf(stored),
                (mutation, callback) -> deliver(stored.key, mutation, callback),
                Callback.of(
                    nothing -> {
                      delivered.add(stored);
                      done.onSuccess(nothing);
                    },
                    error -> done.onSuccess(NOTHING))),
        Callback.of(nothing -> goOn.run(), error -> goOn.run()));
  }

  /** Writes to a table that has since been dropped or truncated are left out. */
  private List<Mutation> mutationsOf(Stored stored) {
    Schema schema = dispatcher.cluster().metadata().schema();
    List<Mutation> mutations = new ArrayList<>();
    for (Write write : stored.writes) {
      Table table = schema.tableByStorageId(write.tableId());
      if (table != null) {
        write.updates().forEach(update -> mutations.add(new Mutation(table, update)));
      }
    }
    return mutations;
  }

  private void remove(List<Stored> delivered, byte[] next) {
    dispatcher
        .replica()
        .writer()
        .submit(
            dispatcher.loop(),
            0,
            transaction -> {
              delivered.forEach(stored -> transaction.delete(Space.BACKLOG, stored.key.bytes()));
              return delivered.stream().mapToLong(Stored::bytes).sum();
            },
            Callback.of(
                bytes -> {
                  onRemoved(bytes);
                  continueFrom(next);
                },
                error -> running = false));
  }
}
