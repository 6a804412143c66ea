package io.colonnade.node.sim;

import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static io.colonnade.protocol.Consistency.SERIAL;

import io.colonnade.node.linear.History;
import java.util.List;
import java.util.stream.Stream;

/** Conditional inserts, updates and deletes, and serial reads, which must be linearizable. */
final class PaxosWorkload implements Workload {
  private static final int KEYS = 3;

  private final SimCluster cluster;
  private final Simulator simulator;
  private final List<History<Long>> histories =
      Stream.generate(() -> new History<Long>(null)).limit(KEYS).toList();
  private final Long[] lastKnown = new Long[KEYS];

  /** Rows are mostly deleted at once, so that their Paxos state is purged while keys are in use. */
  private final boolean shortLived;

  private long lastValue;
  private int key;

  PaxosWorkload(SimCluster cluster) {
    this.cluster = cluster;
    this.simulator = cluster.simulator();
    shortLived = simulator.chance(0.5);
  }

  @Override
  public void createTables() {
    String options = shortLived ? " WITH gc_grace_seconds = 0" : TABLE_OPTIONS;
    cluster.require("CREATE TABLE sim.swaps (k bigint PRIMARY KEY, v bigint)" + options, ONE);
  }

  @Override
  public void issue() {
    if (simulator.chance(0.3)) {
      key = simulator.random().nextInt(KEYS);
    }
    if (simulator.chance(0.25)) {
      read(key);
    } else {
      swap(
          key,
          lastKnown[key],
          lastKnown[key] != null && simulator.chance(shortLived ? 0.9 : 0.2) ? null : ++lastValue);
    }
  }

  private void read(int which) {
    History<Long>.Call call = histories.get(which).beginRead();
    cluster.execute(
        select(which),
        SERIAL,
        outcome -> {
          if (outcome.succeeded()) {
            lastKnown[which] = outcome.lastNumber();
            call.saw(outcome.lastNumber());
          }
        });
  }

  private void swap(int which, Long expected, Long update) {
    History<Long>.Call call = histories.get(which).beginSwap(expected, update);
    boolean sent =
        cluster.execute(
            statement(which, expected, update),
            simulator.chance(0.8) ? QUORUM : ONE,
            outcome -> {
              if (outcome.refused()) {
                call.refused();
              } else if (outcome.succeeded() && outcome.applied()) {
                lastKnown[which] = update;
                call.applied();
                if (shortLived && update != null) {
                  swap(which, update, null);
                }
              } else if (outcome.succeeded()) {
                lastKnown[which] = outcome.lastNumber();
                call.saw(outcome.lastNumber());
              }
            });
    if (!sent) {
      call.refused();
    }
  }

  private static String statement(int key, Long expected, Long update) {
    if (expected == null) {
      return "INSERT INTO sim.swaps (k, v) VALUES (" + key + ", " + update + ") IF NOT EXISTS";
    }
    String change = update == null ? "DELETE FROM sim.swaps" : "UPDATE sim.swaps SET v = " + update;
    return change + " WHERE k = " + key + " IF v = " + expected;
  }

  private static String select(int key) {
    return "SELECT v FROM sim.swaps WHERE k = " + key;
  }

  @Override
  public void finish() {
    for (int which = 0; which < KEYS; which++) {
      Long last = cluster.require(select(which), SERIAL).lastNumber();
      histories.get(which).beginRead().saw(last);
      histories.get(which).check();
      if (!cluster.require(statement(which, last, ++lastValue), QUORUM).applied()) {
        throw new AssertionError("Key " + which + " changed from " + last + " by itself");
      }
    }
  }
}
