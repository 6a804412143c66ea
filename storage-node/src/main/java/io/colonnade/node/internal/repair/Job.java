package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.env.Codec.Nothing;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One piece of long work that this node drives. The first loop updates it; any thread may read. */
public final class Job {
  /** What the job does. */
  public enum Kind {
    ANTI_ENTROPY,
    REPAIR,
    STREAMING,
    PURGE,
    CLEANUP,
    SNAPSHOT,
    RESTORE;

    /** Whether the node starts it by itself, over and over. */
    boolean recurs() {
      return this == ANTI_ENTROPY || this == PURGE || this == CLEANUP;
    }
  }

  /** Where the job stands. */
  public enum State {
    RUNNING,
    DONE,
    FAILED
  }

  private final long id;
  private final Kind kind;
  private final String subject;
  private final AtomicLong bytes = new AtomicLong();
  private volatile State state = State.RUNNING;
  private volatile double progress;
  private volatile @Nullable String error;

  Job(long id, Kind kind, String subject) {
    this.id = id;
    this.kind = kind;
    this.subject = subject;
  }

  /** Unique on this node since it started. */
  public long id() {
    return id;
  }

  public Kind kind() {
    return kind;
  }

  /** What it works on, such as a keyspace or a snapshot's name. */
  public String subject() {
    return subject;
  }

  public State state() {
    return state;
  }

  /** From 0 to 1. */
  public double progress() {
    return progress;
  }

  /** About how much data it has copied or removed. */
  public long bytes() {
    return bytes.get();
  }

  /** Why it failed, or why it is trying again. */
  public @Nullable String error() {
    return error;
  }

  void addBytes(long more) {
    bytes.addAndGet(more);
  }

  void setProgress(double share) {
    progress = share;
  }

  void noteError(Throwable failure) {
    error = String.valueOf(Steps.causeOf(failure).getMessage());
  }

  /** Runs the step for each item in turn, and shows the share that is done as progress. */
  <T> CompletableFuture<Nothing> each(List<T> items, Function<T, CompletableFuture<?>> step) {
    int[] done = {0};
    return Steps.each(
        items,
        item -> step.apply(item).thenRun(() -> setProgress((double) ++done[0] / items.size())));
  }

  void end(@Nullable Throwable failure) {
    if (failure == null) {
      progress = 1;
      error = null;
    } else {
      noteError(failure);
    }
    state = failure == null ? State.DONE : State.FAILED;
  }
}
