package io.colonnade.node.internal.replica.writer;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.StorageException;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs tasks in order on the writer's thread, and reports each only once it is on disk. */
public final class Writer {
  private static final Logger LOG = LoggerFactory.getLogger(Writer.class);
  private static final int MAX_BATCH_TASKS = 1024;
  private static final long MAX_BATCH_BYTES = 4 << 20;
  private static final long BYTES_PER_TASK = 256;
  private static final int BURST = 4;
  private static final int MAX_BURIED = 100_000;

  /** An atomic change. If it throws, none of it happens. */
  @FunctionalInterface
  public interface Task<R> {
    R run(Transaction transaction);
  }

  /** Hears of each token whose data a commit has changed, on the writer's thread. */
  @FunctionalInterface
  public interface CommitListener {
    void onCommit(long tableId, long token);
  }

  private final Environment env;
  private final Store store;
  private final long maxQueuedBytes;
  private final Queue<Job<?>> queue = new ConcurrentLinkedQueue<>();
  private final AtomicLong queuedBytes = new AtomicLong();
  private final AtomicLong dataCommits = new AtomicLong();
  private final AtomicBoolean awake = new AtomicBoolean();
  private final AtomicInteger sinceAsleep = new AtomicInteger();
  private final CommitCounters counters = new CommitCounters();
  private final List<CommitListener> listeners = new CopyOnWriteArrayList<>();
  private final Runnable wake;

  /** Whether the last commit failed, so that a lasting fault is logged once. */
  private boolean failing;

  private int buried;

  public Writer(Environment env, Store store, long maxQueuedBytes) {
    this.env = env;
    this.store = store;
    this.maxQueuedBytes = maxQueuedBytes;
    Runnable commit = this::commitOneBatch;
    wake =
        () -> {
          sinceAsleep.set(0);
          if (!queue.isEmpty() && awake.compareAndSet(false, true)) {
            env.writer().execute(commit);
          }
        };
  }

  /**
   * Queues a task that holds about {@code bytes} of memory. The callback runs later, on {@code
   * loop}. It hears {@code OVERLOADED} only if the task was not run.
   */
  public <R> void submit(Loop loop, long bytes, Task<R> task, Callback<R> callback) {
    Job<R> job = new Job<>(loop, bytes + BYTES_PER_TASK, task, callback);
    long ahead = queuedBytes.getAndAdd(job.bytes);
    if (ahead > 0 && ahead + job.bytes > maxQueuedBytes) {
      queuedBytes.addAndGet(-job.bytes);
      String reason = "More than " + (maxQueuedBytes >> 10) + " KiB of writes wait for the disk.";
      loop.execute(() -> callback.onFailure(CqlException.overloaded(reason)));
      return;
    }
    queue.add(job);
    if (!awake.get()) {
      // A few tasks wait for the end of the loop's turn, so that they share one sync. A burst does
      // not, so that the writer works on its start while the loop reads the rest.
      int waiting = sinceAsleep.incrementAndGet();
      if (waiting == 1) {
        loop.execute(wake);
      } else if (waiting == BURST) {
        wake.run();
      }
    }
  }

  public void addListener(CommitListener listener) {
    listeners.add(listener);
  }

  public CommitCounters counters() {
    return counters;
  }

  public long queuedBytes() {
    return queuedBytes.get();
  }

  /** How many commits have changed table data. */
  public long dataCommits() {
    return dataCommits.get();
  }

  private void commitOneBatch() {
    try {
      List<Job<?>> jobs = new ArrayList<>();
      commit(runQueuedTasks(jobs), jobs);
      report(jobs);
    } finally {
      awake.set(false);
      wake.run();
    }
  }

  private Transaction runQueuedTasks(List<Job<?>> jobs) {
    Transaction transaction = new Transaction(store);
    try {
      while (jobs.size() < MAX_BATCH_TASKS && transaction.bytes() < MAX_BATCH_BYTES) {
        Job<?> job = queue.poll();
        if (job == null) {
          break;
        }
        jobs.add(job);
        job.run(transaction);
      }
    } finally {
      transaction.endReads();
    }
    return transaction;
  }

  private void commit(Transaction transaction, List<Job<?>> jobs) {
    Batch batch = transaction.toBatch();
    if (batch.isEmpty()) {
      return;
    }
    List<byte[]> dataKeys = transaction.changedPrefixes();
    counters.mark(dataKeys, true);
    try {
      flushIfCluttered(transaction.buried());
      store.write(batch);
      failing = false;
    } catch (RuntimeException e) {
      if (!failing) {
        LOG.error(
            "Writes are failing. {}", e.getMessage(), e instanceof StorageException ? null : e);
      }
      failing = true;
      // Even a task that changed nothing may have read what an earlier one changed.
      CqlException error = toError(e);
      jobs.forEach(job -> job.error = error);
    } finally {
      counters.mark(dataKeys, false);
    }
    if (!failing && !dataKeys.isEmpty()) {
      dataCommits.incrementAndGet();
      tellListeners(dataKeys);
    }
  }

  /** Until a flush, a slice steps over each earlier version of each entry that it reads. */
  private void flushIfCluttered(int newlyBuried) {
    buried += newlyBuried;
    if (buried > MAX_BURIED) {
      buried = 0;
      store.flushSoon();
    }
  }

  private void tellListeners(List<byte[]> dataKeys) {
    for (byte[] key : dataKeys) {
      long token = BigEndian.getLong(key, Long.BYTES) ^ Long.MIN_VALUE;
      for (CommitListener listener : listeners) {
        listener.onCommit(BigEndian.getLong(key, 0), token);
      }
    }
  }

  /** Hands each loop all of its outcomes at once. */
  private void report(List<Job<?>> jobs) {
    List<Loop> loops = new ArrayList<>(env.loops().size());
    long bytes = 0;
    for (Job<?> job : jobs) {
      bytes += job.bytes;
      if (!loops.contains(job.loop)) {
        loops.add(job.loop);
      }
    }
    queuedBytes.addAndGet(-bytes);
    for (Loop loop : loops) {
      loop.execute(() -> jobs.forEach(job -> job.reportIfOn(loop)));
    }
  }

  private static CqlException toError(RuntimeException failure) {
    return failure instanceof StorageException
        ? new CqlException(ErrorCode.SERVER_ERROR, String.valueOf(failure.getMessage()))
        : CqlException.from(failure);
  }

  private static final class Job<R> {
    private final Loop loop;
    private final long bytes;
    private final Task<R> task;
    private final Callback<R> callback;
    private @Nullable R result;
    private @Nullable CqlException error;

    Job(Loop loop, long bytes, Task<R> task, Callback<R> callback) {
      this.loop = loop;
      this.bytes = bytes;
      this.task = task;
      this.callback = callback;
    }

    void run(Transaction transaction) {
      transaction.beginTask();
      try {
        result = task.run(transaction);
      } catch (RuntimeException e) {
        transaction.abortTask();
        error = toError(e);
        if (!(e instanceof CqlException)) {
          LOG.error("A write failed.", e);
        }
      }
    }

    /** One callback that throws must not cost the others their outcomes. */
    void reportIfOn(Loop current) {
      if (!loop.equals(current)) {
        return;
      }
      try {
        if (error != null) {
          callback.onFailure(error);
        } else {
          callback.onSuccess(requireNonNull(result));
        }
      } catch (RuntimeException e) {
        LOG.error("The callback of a write failed.", e);
      }
    }
  }
}
