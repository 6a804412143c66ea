package io.colonnade.node.internal.repair;

import com.google.common.primitives.Longs;
import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.RangeFetcher;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entry to this layer. Its methods may be called from any thread. */
public final class Repair implements AutoCloseable {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** A table is searched for dead data four times in its grace period, within these bounds. */
  private static final long MIN_PURGE_PAUSE_SECONDS = 5;

  private static final long MAX_PURGE_PAUSE_SECONDS = Duration.ofHours(6).toSeconds();

  /** The first search comes sooner, so that a node that often restarts still purges. */
  private static final long FIRST_PURGE_SECONDS = Duration.ofMinutes(10).toSeconds();

  private final Parts node;
  private final Jobs jobs;
  private final HashTrees trees;
  private final Cleanup cleanup;
  private final AntiEntropy antiEntropy;
  private final Snapshots snapshots;
  private final Path restoreScratch;
  private final @Nullable Duration antiEntropyPause;
  private volatile @Nullable Restore restore;

  // On the first loop.
  private final Map<Long, Long> purgedAtSeconds = new HashMap<>();
  private long antiEntropyDueNanos;

  /**
   * Serves its verbs from now on.
   *
   * @param antiEntropyPause the rest between two passes, or null for no background anti-entropy
   * @param snapshotFolder where this node keeps its parts of snapshots
   */
  public Repair(
      Environment env,
      Cluster cluster,
      Messaging messaging,
      Replica replica,
      OlderWrites olderWrites,
      @Nullable Duration antiEntropyPause,
      Path snapshotFolder) {
    node = new Parts(env, cluster, messaging, replica, olderWrites);
    jobs = new Jobs(node.loop());
    trees = new HashTrees(replica.store());
    cleanup = new Cleanup(node);
    antiEntropy = new AntiEntropy(node);
    snapshots = new Snapshots(node, snapshotFolder);
    restoreScratch = snapshotFolder.resolve(".restoring");
    this.antiEntropyPause = antiEntropyPause;
    antiEntropyDueNanos = env.clock().nanoTime();
    replica.writer().addListener(trees::onCommit);
    new RepairService(node, jobs, trees, cleanup).register();
    snapshots.register();
  }

  /** Begins the background work. */
  public void start() {
    node.cluster().addListener((before, after) -> forgetDroppedTables(after.schema()));
    node.cluster()
        .addLivenessListener(
            (member, alive) -> {
              if (alive) {
                antiEntropyDueNanos = node.env().clock().nanoTime();
              }
            });
    node.loop().every(TICK, this::tick);
  }

  /** What brings moving ranges to this node. */
  public RangeFetcher fetcher() {
    return new Streaming(node, jobs);
  }

  /** Makes all replicas in the cluster agree, now: of one table, of one keyspace, or of all. */
  public Job repairNow(@Nullable String keyspace, @Nullable String table) {
    Schema schema = node.cluster().metadata().schema();
    if (keyspace == null && table != null) {
      throw CqlException.invalid("To repair table " + table + ", name its keyspace too.");
    }
    List<Table> tables =
        keyspace == null
            ? schema.tables()
            : table == null
                ? List.copyOf(schema.requireKeyspace(keyspace).tables().values())
                : List.of(schema.requireTable(keyspace, table));
    String subject =
        keyspace == null ? "all keyspaces" : table == null ? keyspace : keyspace + "." + table;
    return jobs.start(Job.Kind.REPAIR, subject, job -> antiEntropy.now(job, tables));
  }

  /** Has every live node store its part of a snapshot, while it goes on serving. */
  public Job snapshot(String name) {
    Snapshots.checkName(name);
    return jobs.start(Job.Kind.SNAPSHOT, name, job -> snapshots.take(name));
  }

  /**
   * Loads a snapshot. The folder is on this node, and holds every node's part. Keyspaces that exist
   * keep their replication.
   */
  public synchronized Job restore(Path folder) {
    if (jobs.isRunning(Job.Kind.RESTORE)) {
      throw CqlException.invalid("This node is restoring a snapshot already.");
    }
    return jobs.start(
        Job.Kind.RESTORE,
        folder.toString(),
        job -> {
          Restore started = new Restore(node, job, restoreScratch);
          restore = started;
          return started.from(folder);
        });
  }

  /** This node's running jobs and the last that ended, oldest first. */
  public List<Job> jobs() {
    return jobs.list();
  }

  /** Call it once the node's executors have stopped. */
  @Override
  public void close() {
    Restore last = restore;
    if (last != null) {
      last.close();
    }
  }

  private void tick() {
    if (cleanup.isDue() && !jobs.isRunning(Job.Kind.CLEANUP)) {
      jobs.start(Job.Kind.CLEANUP, "lost ranges", cleanup::run);
    }
    long now = node.env().clock().nanoTime();
    if (antiEntropyPause != null
        && now - antiEntropyDueNanos >= 0
        && !jobs.isRunning(Job.Kind.ANTI_ENTROPY)) {
      antiEntropyDueNanos = now + antiEntropyPause.toNanos();
      jobs.start(Job.Kind.ANTI_ENTROPY, "all keyspaces", antiEntropy::background);
    }
    if (!jobs.isRunning(Job.Kind.PURGE)) {
      purgeNextTable();
    }
  }

  /**
   * It goes by the wall clock, as expiry does. That only chooses the moment, never what is purged.
   */
  private void purgeNextTable() {
    ClusterMetadata metadata = node.cluster().metadata();
    if (metadata.isMoving() || !metadata.members().stream().allMatch(node.cluster()::isAlive)) {
      return;
    }
    long now = node.env().clock().nowSeconds();
    Table next = null;
    long longestOverdue = -1;
    for (Table table : metadata.schema().tables()) {
      long pause =
          Longs.constrainToRange(
              Purger.graceSeconds(table) / 4, MIN_PURGE_PAUSE_SECONDS, MAX_PURGE_PAUSE_SECONDS);
      long asIfPurgedAt = now - Math.max(0, pause - FIRST_PURGE_SECONDS);
      long overdue =
          Math.abs(now - purgedAtSeconds.computeIfAbsent(table.storageId(), unused -> asIfPurgedAt))
              - pause;
      if (overdue > longestOverdue) {
        next = table;
        longestOverdue = overdue;
      }
    }
    if (next != null) {
      Table table = next;
      purgedAtSeconds.put(table.storageId(), now);
      jobs.start(Job.Kind.PURGE, table.toString(), job -> new Purger(node, job, table).run());
    }
  }

  private void forgetDroppedTables(Schema schema) {
    trees.retainTablesOf(schema);
    purgedAtSeconds.keySet().removeIf(tableId -> schema.tableByStorageId(tableId) == null);
  }
}
