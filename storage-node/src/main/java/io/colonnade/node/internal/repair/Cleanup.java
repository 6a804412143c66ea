package io.colonnade.node.internal.repair;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.replica.writer.Writer;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Deletes the ranges that this node no longer replicates, and gives their space back. */
final class Cleanup {
  private static final int KEYS_PER_TASK = 2048;

  /** Rows go first, since a read that finds a row expects its large values. */
  private static final List<Space> SPACES = List.of(Space.DATA, Space.LARGE, Space.PAXOS);

  private record Lost(Space space, KeyRange range) {}

  private final Parts node;

  /** The topology epoch at which nothing was left to delete. */
  private volatile long cleanAt = -1;

  Cleanup(Parts node) {
    this.node = node;
  }

  boolean isDue() {
    ClusterMetadata metadata = node.cluster().metadata();
    return cleanAt != metadata.topologyEpoch() && metadata.member(node.cluster().selfId()) != null;
  }

  /** Looks at the disk, so it runs in the background. If the answer is yes, a clean-up is due. */
  boolean holdsLostRange(Table table) {
    boolean holds = !find(node.cluster().metadata(), List.of(table)).isEmpty();
    if (holds) {
      cleanAt = -1;
    }
    return holds;
  }

  CompletableFuture<?> run(Job job) {
    ClusterMetadata metadata = node.cluster().metadata();
    return node.inBackground(() -> find(metadata, metadata.schema().tables()))
        .thenCompose(found -> job.each(found, lost -> delete(job, lost, metadata.topologyEpoch())))
        .thenRun(() -> cleanAt = metadata.topologyEpoch());
  }

  /** Starts to compact a range, in every space of table data. */
  void reclaim(KeyRange range) {
    SPACES.forEach(space -> reclaim(new Lost(space, range)));
  }

  private CompletableFuture<Nothing> reclaim(Lost lost) {
    return node.inBackground(
        () -> {
          node.store().reclaim(lost.space, lost.range.start(), lost.range.end());
          return NOTHING;
        });
  }

  private List<Lost> find(ClusterMetadata metadata, List<Table> tables) {
    List<Lost> found = new ArrayList<>();
    for (Table table : tables) {
      for (KeyRange range :
          Ranges.where(metadata, table, replicas -> !replicas.contains(node.cluster().selfId()))) {
        for (Space space : SPACES) {
          try (Cursor cursor = node.store().cursor(space)) {
            if (cursor.seek(range.start()) && range.reaches(cursor.key())) {
              found.add(new Lost(space, range));
            }
          }
        }
      }
    }
    return found;
  }

  private CompletableFuture<?> delete(Job job, Lost lost, long topologyEpoch) {
    byte[][] end = {lost.range.end()};
    Writer.Task<Boolean> task =
        transaction -> {
          // Checked in the writer, so that no write to a range that has come back can be deleted.
          if (node.cluster().metadata().topologyEpoch() != topologyEpoch) {
            throw CqlException.invalid("The cluster's ranges have moved meanwhile.");
          }
          return deleteBackwards(transaction, job, lost, end);
        };
    return Steps.whileTrue(
            () -> Steps.await(done -> node.replica().writer().submit(node.loop(), 0, task, done)))
        .thenCompose(unused -> reclaim(lost));
  }

  /**
   * Deletes some keys below {@code end[0]} and lowers it. Going backwards removes a partition's
   * rows before the deletions that cover them. Returns whether more may be left.
   */
  private static boolean deleteBackwards(
      Transaction transaction, Job job, Lost lost, byte[][] end) {
    List<byte[]> keys = new ArrayList<>();
    try (Cursor cursor = transaction.cursor(lost.space)) {
      for (boolean found = cursor.seekBefore(end[0]);
          found
              && keys.size() < KEYS_PER_TASK
              && Arrays.compareUnsigned(cursor.key(), lost.range.start()) >= 0;
          found = cursor.previous()) {
        keys.add(cursor.key());
      }
    }
    for (byte[] key : keys) {
      transaction.delete(lost.space, key);
      job.addBytes(key.length);
      end[0] = key;
    }
    return keys.size() == KEYS_PER_TASK;
  }
}
