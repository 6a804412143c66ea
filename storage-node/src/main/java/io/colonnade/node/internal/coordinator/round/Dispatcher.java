package io.colonnade.node.internal.coordinator.round;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Messenger;
import io.colonnade.node.internal.replica.Replica;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One loop's way to the replicas. It knows what is in flight, and which replicas lag. */
public final class Dispatcher {
  private static final long TICK_NANOS = Duration.ofMillis(20).toNanos();
  private static final long SHUNNED_NANOS = Duration.ofSeconds(2).toNanos();

  private final Loop loop;
  private final Clock clock;
  private final Cluster cluster;
  private final Messenger messenger;
  private final Replica replica;
  private final Duration timeout;
  private final Planner planner;
  private final Map<UUID, Long> shunnedUntilNanos = new HashMap<>();
  private @Nullable Activity newest;
  private boolean ticking;

  public Dispatcher(
      Loop loop,
      Clock clock,
      Cluster cluster,
      Messenger messenger,
      Replica replica,
      Duration timeout) {
    this.loop = loop;
    this.clock = clock;
    this.cluster = cluster;
    this.messenger = messenger;
    this.replica = replica;
    this.timeout = timeout;
    planner = new Planner(cluster);
  }

  public Loop loop() {
    return loop;
  }

  public Clock clock() {
    return clock;
  }

  public Cluster cluster() {
    return cluster;
  }

  public Messenger messenger() {
    return messenger;
  }

  public Replica replica() {
    return replica;
  }

  public Planner planner() {
    return planner;
  }

  /** How long one operation may take. */
  public Duration timeout() {
    return timeout;
  }

  /** Whether any work that was begun before the epoch is in flight. */
  public boolean isBusyBefore(long epoch) {
    for (Activity activity = newest; activity != null; activity = activity.previous) {
      if (activity.begunEpoch() < epoch) {
        return true;
      }
    }
    return false;
  }

  public void track(Activity activity) {
    if (activity.tracked) {
      return;
    }
    activity.tracked = true;
    activity.previous = newest;
    if (newest != null) {
      newest.next = activity;
    }
    newest = activity;
    if (!ticking) {
      ticking = true;
      loop.schedule(TICK_NANOS, this::tick);
    }
  }

  public void forget(Activity activity) {
    if (!activity.tracked) {
      return;
    }
    activity.tracked = false;
    if (activity.previous != null) {
      activity.previous.next = activity.next;
    }
    if (activity.next != null) {
      activity.next.previous = activity.previous;
    } else {
      newest = activity.previous;
    }
    activity.previous = null;
    activity.next = null;
  }

  /**
   * Adds to {@code chosen} the fewest of the candidates that make it a quorum, or all that help.
   */
  public long complete(Plan plan, long chosen, long candidates) {
    long result = chosen;
    for (long wanted = plan.quorum().wantedBeyond(result) & candidates;
        wanted != 0;
        wanted = plan.quorum().wantedBeyond(result) & candidates) {
      result |= best(plan, wanted);
    }
    return result;
  }

  /** The one to ask first: one that has not lagged lately, then this node, then one nearby. */
  public long best(Plan plan, long candidates) {
    long best = prefer(candidates, ~shunned(plan));
    return Long.lowestOneBit(prefer(prefer(best, plan.self()), plan.nearby()));
  }

  /** Avoids these replicas for a while, where others can stand in. */
  void shun(Plan plan, long replicas) {
    for (long rest = replicas; rest != 0; rest &= rest - 1) {
      shunnedUntilNanos.put(plan.member(rest).hostId(), clock.nanoTime() + SHUNNED_NANOS);
    }
  }

  private long shunned(Plan plan) {
    if (shunnedUntilNanos.isEmpty()) {
      return 0;
    }
    long now = clock.nanoTime();
    shunnedUntilNanos.values().removeIf(until -> until - now < 0);
    long shunned = 0;
    for (UUID hostId : shunnedUntilNanos.keySet()) {
      shunned |= plan.bitOf(hostId);
    }
    return shunned;
  }

  private static long prefer(long candidates, long preferred) {
    return (candidates & preferred) != 0 ? candidates & preferred : candidates;
  }

  private void tick() {
    List<Activity> inFlight = new ArrayList<>();
    for (Activity activity = newest; activity != null; activity = activity.previous) {
      inFlight.add(activity);
    }
    ticking = !inFlight.isEmpty();
    if (ticking) {
      loop.schedule(TICK_NANOS, this::tick);
    }
    long now = clock.nanoTime();
    for (Activity activity : inFlight) {
      if (activity.tracked) {
        activity.onTick(now);
      }
    }
  }
}
