package io.colonnade.node.internal.coordinator;

import java.util.concurrent.atomic.AtomicLongArray;

/** How often this node's coordinators have done each unusual thing. Safe for all threads. */
public final class Tally {
  /** What is counted. */
  public enum Event {
    /** A read found replicas that disagreed, and sent them what they lacked. */
    READ_REPAIR,
    /** Replicas were compared after a read at ONE. */
    BACKGROUND_CHECK,
    /** Such a comparison was skipped, because of load. */
    BACKGROUND_CHECK_DROPPED,
    HINT_STORED,
    /** A hint found no room, which leaves its replica to anti-entropy. */
    HINT_DROPPED,
    /** A Paxos round lost to another coordinator's. */
    CONTENTION
  }

  private final AtomicLongArray counts = new AtomicLongArray(Event.values().length);

  public long count(Event event) {
    return counts.get(event.ordinal());
  }

  /** Counts the event each time that it is run. */
  Runnable counter(Event event) {
    return () -> counts.incrementAndGet(event.ordinal());
  }
}
