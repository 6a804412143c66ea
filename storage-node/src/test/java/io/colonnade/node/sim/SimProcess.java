package io.colonnade.node.sim;

import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/** One life of a node's process. Its threads are queues of events, each with its own delays. */
public final class SimProcess implements Environment, Clock {
  /** Wall time at the start of every simulation. */
  public static final long START_MICROS = 1_800_000_000_000_000L;

  private final Simulator simulator;
  private final List<SimLoop> loops = new ArrayList<>();
  private final SimLoop metadataLoop = new SimLoop(-1, 300_000);
  private final SimLoop writer = new SimLoop(-1, 2_000_000);
  private final SimLoop background = new SimLoop(-1, 3_000_000);
  private final long nanoOrigin;
  private long skewMicros;
  private long granularityMicros = 1;
  private long pausedUntilNanos;
  private boolean dead;

  public SimProcess(Simulator simulator, int loopCount) {
    this.simulator = simulator;
    nanoOrigin = simulator.random().nextLong();
    for (int i = 0; i < loopCount; i++) {
      loops.add(new SimLoop(i, 30_000));
    }
  }

  /** Nothing of this process runs again. */
  public void kill() {
    dead = true;
  }

  public boolean isDead() {
    return dead;
  }

  /** Nothing of this process runs for a while, as under SIGSTOP. */
  public void pause(Duration duration) {
    pausedUntilNanos = Math.max(pausedUntilNanos, simulator.nowNanos() + duration.toNanos());
  }

  /** Each piece of background work takes up to this long. */
  void slowBackground(Duration longest) {
    background.maxDelayNanos = longest.toNanos();
  }

  /** Sets the wall clock off by {@code skew}. A coarse clock makes timestamps tie. */
  public void setClock(Duration skew, Duration granularity) {
    skewMicros = skew.toNanos() / 1_000;
    granularityMicros = Math.max(1, granularity.toNanos() / 1_000);
  }

  @Override
  public long nowMicros() {
    long exact = START_MICROS + simulator.nowNanos() / 1_000 + skewMicros;
    return exact - exact % granularityMicros;
  }

  @Override
  public long nanoTime() {
    return nanoOrigin + simulator.nowNanos();
  }

  @Override
  public Clock clock() {
    return this;
  }

  @Override
  public List<? extends Loop> loops() {
    return loops;
  }

  @Override
  public Executor writer() {
    return writer;
  }

  @Override
  public Executor readers() {
    return task -> at(simulator.nowNanos() + simulator.random().nextLong(2_000_000), task);
  }

  @Override
  public Executor background() {
    return background;
  }

  @Override
  public Executor hasher() {
    return background;
  }

  @Override
  public Executor parser() {
    return background;
  }

  @Override
  public Loop metadataLoop() {
    return metadataLoop;
  }

  @Override
  public UUID newId() {
    long high = (simulator.random().nextLong() & ~0xF000L) | 0x4000L;
    return new UUID(high, (simulator.random().nextLong() >>> 2) | Long.MIN_VALUE);
  }

  private void at(long dueNanos, Runnable task) {
    simulator.at(dueNanos, () -> run(task));
  }

  private void run(Runnable task) {
    if (simulator.nowNanos() < pausedUntilNanos) {
      at(pausedUntilNanos, task);
    } else if (!dead) {
      task.run();
    }
  }

  private final class SimLoop implements Loop {
    private final int index;
    private long maxDelayNanos;
    private long lastDueNanos;

    SimLoop(int index, long maxDelayNanos) {
      this.index = index;
      this.maxDelayNanos = maxDelayNanos;
    }

    @Override
    public int index() {
      return index;
    }

    @Override
    public void execute(Runnable task) {
      long due = simulator.nowNanos() + simulator.random().nextLong(maxDelayNanos);
      lastDueNanos = Math.max(due, Math.max(lastDueNanos, pausedUntilNanos + 1));
      at(lastDueNanos, task);
    }

    @Override
    public Cancellable schedule(long delayNanos, Runnable task) {
      Timer timer = new Timer(task, -1);
      at(simulator.nowNanos() + delayNanos, timer);
      return timer;
    }

    @Override
    public Cancellable every(Duration pause, Runnable task) {
      Timer timer = new Timer(task, pause.toNanos());
      at(simulator.nowNanos() + pause.toNanos(), timer);
      return timer;
    }

    @Override
    public RandomGenerator random() {
      return simulator.random();
    }
  }

  private final class Timer implements Runnable, Cancellable {
    private final Runnable task;
    private final long repeatNanos;
    private boolean cancelled;

    Timer(Runnable task, long repeatNanos) {
      this.task = task;
      this.repeatNanos = repeatNanos;
    }

    @Override
    public void run() {
      if (!cancelled) {
        task.run();
        if (repeatNanos >= 0) {
          at(simulator.nowNanos() + repeatNanos, this);
        }
      }
    }

    @Override
    public void cancel() {
      cancelled = true;
    }
  }
}
