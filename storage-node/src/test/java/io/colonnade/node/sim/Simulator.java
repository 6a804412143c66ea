package io.colonnade.node.sim;

import java.time.Duration;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * Virtual time and one queue of events, on the caller's thread. Every choice comes from the seed,
 * so a seed is a whole run. An exception that escapes an event ends the run.
 */
public final class Simulator {
  private record Event(long dueNanos, long order, Runnable task) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      int byTime = Long.compare(dueNanos, other.dueNanos);
      return byTime != 0 ? byTime : Long.compare(order, other.order);
    }
  }

  private final SplittableRandom random;
  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long nowNanos;
  private long scheduled;
  private long trace;

  public Simulator(long seed) {
    random = new SplittableRandom(seed);
  }

  public SplittableRandom random() {
    return random;
  }

  public boolean chance(double probability) {
    return probability > 0 && random.nextDouble() < probability;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A time up to {@code longest}, as likely to be a thousandth of it as a tenth. */
  public Duration upTo(Duration longest) {
    return Duration.ofNanos((long) (longest.toNanos() * StrictMath.pow(1e-3, random.nextDouble())));
  }

  public long nowNanos() {
    return nowNanos;
  }

  /** A hash of the time of every event so far, and of every packet. */
  public long trace() {
    return trace;
  }

  void record(long fact) {
    trace = trace * 0x9E3779B97F4A7C15L + fact;
  }

  void at(long dueNanos, Runnable task) {
    events.add(new Event(Math.max(dueNanos, nowNanos), scheduled++, task));
  }

  public void after(Duration delay, Runnable task) {
    at(nowNanos + delay.toNanos(), task);
  }

  public void runFor(Duration duration) {
    runUntil(() -> false, duration);
  }

  /** Returns whether the condition came true within {@code limit}. */
  public boolean runUntil(BooleanSupplier condition, Duration limit) {
    long end = nowNanos + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (events.isEmpty() || events.peek().dueNanos > end) {
        nowNanos = end;
        return false;
      }
      Event event = events.remove();
      nowNanos = event.dueNanos;
      record(nowNanos);
      event.task.run();
    }
    return true;
  }

  /** Fails unless the condition comes true within five virtual minutes. */
  public void await(String what, BooleanSupplier condition) {
    if (!runUntil(condition, Duration.ofMinutes(5))) {
      throw new AssertionError("Gave up waiting for " + what);
    }
  }
}
