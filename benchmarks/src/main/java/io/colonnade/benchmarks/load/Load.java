package io.colonnade.benchmarks.load;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The ways to send an operation over and over. The first wrong answer or failure ends the run. */
public final class Load {
  /** Past this many unanswered requests, a paced load waits; latency still counts the wait. */
  private static final int MAX_BACKLOG = 1000;

  private final SplittableRandom seeds = new SplittableRandom(1);
  private final Executor threads = Executors.newCachedThreadPool();

  /** Sends each key from 0 up to {@code count} once. */
  public void fill(Operation operation, long count) {
    AtomicLong next = new AtomicLong();
    pipeline(
        operation.withKeys(random -> next.getAndIncrement() % count), () -> next.get() < count);
  }

  /** Keeps the operation's number of requests in flight, sending the next as each is answered. */
  Window flatOut(Operation operation, Duration length) {
    long end = System.nanoTime() + length.toNanos();
    Histogram latency = new Histogram(3);
    if (operation.inFlight() == 1) {
      return measure(latency, () -> oneAtATime(operation, seeds.split(), end, latency));
    }
    return measure(
        latency,
        operation.blocks()
            ? () -> onThreads(operation, end)
            : () -> pipeline(operation, () -> System.nanoTime() - end < 0));
  }

  /** Sends at a fixed rate. Latency counts from when each request was due, not when it was sent. */
  Window paced(Operation operation, Duration length, double perSecond) {
    Histogram latency = new ConcurrentHistogram(3);
    long count = (long) (perSecond * length.toNanos() / 1e9);
    RandomGenerator random = seeds.split();
    return measure(
        latency,
        () -> {
          CompletableFuture<Long> done = new CompletableFuture<>();
          AtomicLong answered = new AtomicLong();
          long start = System.nanoTime();
          for (long i = 0; i < count && !done.isDone(); i++) {
            long due = start + (long) (i * 1e9 / perSecond);
            while (System.nanoTime() - due < 0
                || (i - answered.get() > MAX_BACKLOG && !done.isDone())) {
              LockSupport.parkNanos(Math.max(due - System.nanoTime(), 1000));
            }
            long key = operation.keys().applyAsLong(random);
            operation
                .send()
                .apply(key)
                .whenComplete(
                    (result, failure) -> {
                      latency.recordValue(System.nanoTime() - due);
                      if (isRight(operation, key, result, failure, done)
                          && answered.incrementAndGet() == count) {
                        done.complete(count);
                      }
                    });
          }
          return done.join();
        });
  }

  private long onThreads(Operation operation, long end) {
    List<CompletableFuture<Long>> callers = new ArrayList<>();
    for (int i = 0; i < operation.inFlight(); i++) {
      RandomGenerator random = seeds.split();
      callers.add(
          CompletableFuture.supplyAsync(
              () -> oneAtATime(operation, random, end, new Histogram(1)), threads));
    }
    return callers.stream().mapToLong(CompletableFuture::join).sum();
  }

  private static long oneAtATime(
      Operation operation, RandomGenerator random, long end, Histogram latency) {
    for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
      long key = operation.keys().applyAsLong(random);
      Object result = operation.send().apply(key).toCompletableFuture().join();
      latency.recordValue(System.nanoTime() - start);
      operation.check().check(key, result);
    }
    return latency.getTotalCount();
  }

  private long pipeline(Operation operation, BooleanSupplier more) {
    Lane[] lanes = new Lane[operation.inFlight()];
    Arrays.setAll(lanes, i -> new Lane(operation, seeds.split(), more));
    Arrays.stream(lanes).forEach(Lane::sendNext);
    return Arrays.stream(lanes).mapToLong(lane -> lane.done.join()).sum();
  }

  private static Window measure(Histogram latency, LongSupplier load) {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long allocated = allocatedBytes();
    long cpu = system.getProcessCpuTime();
    long start = System.nanoTime();
    long requests = load.getAsLong();
    return new Window(
        requests,
        System.nanoTime() - start,
        system.getProcessCpuTime() - cpu,
        allocatedBytes() - allocated,
        latency.getValueAtPercentile(50),
        latency.getValueAtPercentile(99));
  }

  private static long allocatedBytes() {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds())).sum();
  }

  private static boolean isRight(
      Operation operation,
      long key,
      @Nullable Object result,
      @Nullable Throwable failure,
      CompletableFuture<?> done) {
    if (failure != null) {
      done.completeExceptionally(failure);
      return false;
    }
    try {
      operation.check().check(key, result);
      return true;
    } catch (RuntimeException wrong) {
      done.completeExceptionally(wrong);
      return false;
    }
  }

  /** One request in flight at a time. Each answer sends the next from the driver's own thread. */
  private static final class Lane implements BiConsumer<@Nullable Object, @Nullable Throwable> {
    final CompletableFuture<Long> done = new CompletableFuture<>();
    private final Operation operation;
    private final RandomGenerator random;
    private final BooleanSupplier more;
    private long key;
    private long answered;

    Lane(Operation operation, RandomGenerator random, BooleanSupplier more) {
      this.operation = operation;
      this.random = random;
      this.more = more;
    }

    void sendNext() {
      if (!more.getAsBoolean()) {
        done.complete(answered);
        return;
      }
      try {
        key = operation.keys().applyAsLong(random);
        CompletionStage<?> answer = operation.send().apply(key);
        answer.whenComplete(this);
      } catch (RuntimeException e) {
        done.completeExceptionally(e);
      }
    }

    @Override
    public void accept(@Nullable Object result, @Nullable Throwable failure) {
      if (isRight(operation, key, result, failure, done)) {
        answered++;
        sendNext();
      }
    }
  }
}
