package io.colonnade.node.sim;

import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;

import java.util.List;

/**
 * Counters. Each increment is another power of four, so a total shows which increments were
 * applied, and whether any was applied twice.
 */
final class CounterWorkload implements Workload {
  private static final int KEYS = 3;
  private static final int INCREMENTS_PER_KEY = 31;

  private final SimCluster cluster;
  private final int[] sent = new int[KEYS];
  private final long[] certain = new long[KEYS];
  private final long[] possible = new long[KEYS];

  CounterWorkload(SimCluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public void createTables() {
    cluster.require(
        "CREATE TABLE sim.counts (k bigint PRIMARY KEY, n counter)" + TABLE_OPTIONS, ONE);
  }

  @Override
  public void issue() {
    int key = cluster.simulator().random().nextInt(KEYS);
    if (sent[key] == INCREMENTS_PER_KEY) {
      return;
    }
    long step = 1L << (2 * sent[key]++);
    possible[key] |= step;
    cluster.execute(
        "UPDATE sim.counts SET n = n + " + step + " WHERE k = " + key,
        QUORUM,
        outcome -> {
          certain[key] |= outcome.succeeded() ? step : 0;
          possible[key] &= outcome.refused() ? ~step : -1;
        });
  }

  @Override
  public void finish() {
    for (int key = 0; key < KEYS; key++) {
      cluster.require("UPDATE sim.counts SET n = n + 0 WHERE k = " + key, QUORUM);
    }
    for (int key = 0; key < KEYS; key++) {
      List<List<Long>> rows =
          cluster.require("SELECT n FROM sim.counts WHERE k = " + key, QUORUM).numbers();
      long total = rows.get(0).get(0);
      if ((total & certain[key]) != certain[key] || (total & ~possible[key]) != 0) {
        throw new AssertionError(
            "Counter %d is %x, but must have all of %x and nothing outside %x"
                .formatted(key, total, certain[key], possible[key]));
      }
    }
  }
}
