package io.colonnade.node.internal.replica;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.replica.layout.Merger;
import io.colonnade.node.internal.replica.writer.Writer;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StorageException;
import io.colonnade.node.internal.storage.Store;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes data that nobody can read any more: that of dropped and truncated tables, and what large
 * deletions hide. It also tells the store when writes pause. It is driven from the first loop.
 */
final class Housekeeping {
  private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** Rows go first, since a read that finds a row expects its large values. */
  private static final List<Space> TABLE_SPACES = List.of(Space.DATA, Space.LARGE, Space.PAXOS);

  /** Up to this many keys are deleted one by one, which needs no compaction to stay cheap. */
  private static final int FEW_KEYS = 1000;

  private final Environment env;
  private final Loop loop;
  private final Cluster cluster;
  private final Store store;
  private final Writer writer;
  private final Merger merger;
  private boolean sweeping;
  private long commitsAtLastTick;
  private long commitsAtLastPause;
  private volatile boolean tablesMayBeGone = true;

  Housekeeping(Environment env, Cluster cluster, Store store, Writer writer, Merger merger) {
    this.env = env;
    this.cluster = cluster;
    this.store = store;
    this.writer = writer;
    this.merger = merger;
    loop = env.loops().get(0);
  }

  void start() {
    cluster.addListener(this::onChange);
    loop.every(PAUSE, this::tick);
  }

  private void drop(long tableId) {
    byte[] from = Keys.start(tableId, TokenRange.ALL);
    byte[] to = Keys.end(tableId, TokenRange.ALL);
    for (Space space : TABLE_SPACES) {
      Batch few = new Batch();
      if (deleteOneByOne(space, from, to, few)) {
        store.write(new Batch().deleteRange(space, from, to));
        store.reclaim(space, from, to);
      } else if (!few.isEmpty()) {
        store.write(few);
      }
    }
  }

  /** Adds deletions to the batch, and returns whether there were too many for that. */
  private boolean deleteOneByOne(Space space, byte[] from, byte[] to, Batch batch) {
    int room = space == Space.LARGE ? 0 : FEW_KEYS;
    try (Cursor cursor = store.cursor(space)) {
      for (boolean found = cursor.seek(from);
          found && Arrays.compareUnsigned(cursor.key(), to) < 0;
          found = cursor.next()) {
        if (room-- == 0) {
          return true;
        }
        batch.delete(space, cursor.key());
      }
      return false;
    }
  }

  private void onChange(ClusterMetadata before, ClusterMetadata after) {
    // One call may span a table's whole life, so comparing the two schemas would not do.
    if (before.schema().epoch() != after.schema().epoch()) {
      tablesMayBeGone = true;
    }
  }

  private void tick() {
    watchForPause();
    if (!sweeping && merger.sweepsMayRemain()) {
      sweep();
    }
    if (tablesMayBeGone) {
      tablesMayBeGone = false;
      // Taken in the writer, this schema is one under which no write to a gone table is pending.
      writer.submit(
          loop,
          0,
          transaction -> cluster.metadata().schema(),
          Callback.of(
              schema -> inBackground(() -> dropGoneTables(schema)),
              error -> tablesMayBeGone = true));
    }
  }

  private void watchForPause() {
    long commits = writer.dataCommits();
    if (commits == commitsAtLastTick && commits != commitsAtLastPause) {
      commitsAtLastPause = commits;
      inBackground(store::flushSoon);
    }
    commitsAtLastTick = commits;
  }

  private void inBackground(Runnable work) {
    env.background()
        .execute(
            () -> {
              try {
                work.run();
              } catch (StorageException e) {
                LOG.warn("Storage could not be tidied. {}", e.getMessage());
              }
            });
  }

  private void sweep() {
    sweeping = true;
    writer.submit(
        loop,
        0,
        merger::sweep,
        Callback.of(
            found -> {
              sweeping = false;
              if (found) {
                sweep();
              }
            },
            error -> {
              sweeping = false;
              merger.sweepFailed();
            }));
  }

  private void dropGoneTables(Schema schema) {
    for (Space space : TABLE_SPACES) {
      for (long id = nextTable(space, 0); id <= schema.epoch(); id = nextTable(space, id + 1)) {
        if (schema.tableByStorageId(id) == null) {
          drop(id);
        }
      }
    }
  }

  /** The least stored table id at or above this one, or the greatest long. */
  private long nextTable(Space space, long tableId) {
    try (Cursor cursor = store.cursor(space)) {
      return cursor.seek(Keys.start(tableId, TokenRange.ALL))
          ? Keys.tableIdOf(cursor.key())
          : Long.MAX_VALUE;
    }
  }
}
