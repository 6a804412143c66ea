package io.colonnade.node.internal.cluster.raft;

import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.env.Loop;
import io.microraft.exception.RaftNodeFatalException;
import io.microraft.executor.RaftNodeExecutor;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/** The node's seams in the shapes that MicroRaft asks for. */
final class RaftSeams {
  private RaftSeams() {}

  record LoopExecutor(Loop loop) implements RaftNodeExecutor {
    @Override
    public void execute(Runnable task) {
      loop.execute(() -> run(task));
    }

    @Override
    public void submit(Runnable task) {
      loop.execute(() -> run(task));
    }

    @Override
    public void schedule(Runnable task, long delay, TimeUnit unit) {
      loop.schedule(unit.toNanos(delay), () -> run(task));
    }

    private static void run(Runnable task) {
      try {
        task.run();
      } catch (RaftNodeFatalException reported) {
        // MicroRaft has logged this and told its report listener, which starts it again.
      }
    }
  }

  /** MicroRaft measures timeouts on this clock, so it must not jump as wall time does. */
  static final class MonotonicClock extends java.time.Clock {
    /** Well above zero, which MicroRaft takes for "long ago". */
    private static final Instant START = Instant.ofEpochSecond(1_000_000);

    private final Clock clock;
    private final long startNanos;

    MonotonicClock(Clock clock) {
      this.clock = clock;
      startNanos = clock.nanoTime();
    }

    @Override
    public Instant instant() {
      return START.plusNanos(clock.nanoTime() - startNanos);
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public java.time.Clock withZone(ZoneId zone) {
      throw new UnsupportedOperationException("A monotonic clock has no time zone");
    }
  }
}
