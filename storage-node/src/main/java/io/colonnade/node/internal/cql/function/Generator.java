package io.colonnade.node.internal.cql.function;

import io.colonnade.node.internal.cql.value.Times;
import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.env.Environment;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** A node's source of times and ids that never repeat. Safe to call from any thread. */
public final class Generator {
  public static final int TICKS_PER_MICRO = 10;

  /** The multicast bit marks the node field of a time UUID as random rather than a MAC address. */
  private static final long RANDOM_NODE = 0x0000_0100_0000_0000L;

  private final Environment environment;
  private final Clock clock;
  private final long tail;
  private final AtomicLong lastMicros = new AtomicLong();
  private final AtomicLong lastTicks = new AtomicLong();

  public Generator(Environment environment) {
    this.environment = environment;
    this.clock = environment.clock();
    this.tail = environment.newId().getLeastSignificantBits() | RANDOM_NODE;
  }

  public Clock clock() {
    return clock;
  }

  /** A write timestamp above all that this node has handed out. */
  public long nextMicros() {
    return lastMicros.accumulateAndGet(clock.nowMicros(), (last, now) -> Math.max(last + 1, now));
  }

  /** Reserves {@code count} successive ticks of 100 ns since 1970, and returns the first. */
  public long reserveTicks(int count) {
    long now = clock.nowMicros() * TICKS_PER_MICRO;
    return lastTicks.updateAndGet(last -> Math.max(last + 1, now) + count - 1) - count + 1;
  }

  /** Random bits that tell what this node generates from what others do at the same tick. */
  public long signature() {
    return tail;
  }

  /** This node's time UUID for a tick. */
  public byte[] timeUuid(long ticks) {
    return Times.timeUuid(ticks, tail);
  }

  UUID randomUuid() {
    return environment.newId();
  }
}
