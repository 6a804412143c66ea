package io.colonnade.node.sim;

import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ANY;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;

import io.colonnade.node.sim.CellHistory.Write;
import io.colonnade.protocol.Consistency;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Plain writes, deletes of every extent, logged batches and reads, on a few rows of a few
 * partitions. Timestamps are coarse and skewed, so they tie and arrive out of order.
 */
final class CellWorkload implements Workload {
  private static final int KEYS = 8;
  private static final int ROWS = 3;
  private static final long TIMESTAMP_STEP_MICROS = 50_000;
  private static final List<Consistency> WRITE_LEVELS =
      List.of(QUORUM, QUORUM, QUORUM, QUORUM, QUORUM, ALL, ONE, ANY);

  private record Effect(CellHistory cell, Write write) {}

  private final SimCluster cluster;
  private final Simulator simulator;
  private final boolean disksAreLost;
  private final CellHistory[][] cells = new CellHistory[KEYS][ROWS];
  private final List<Effect> dueEventually = new ArrayList<>();
  private final Map<Write, List<Effect>> loggedBatches = new HashMap<>();
  private long lastValue;
  private int busyKey;

  /** If {@code disksAreLost}, a write that reached less than a quorum may go with one. */
  CellWorkload(SimCluster cluster, boolean disksAreLost) {
    this.cluster = cluster;
    this.simulator = cluster.simulator();
    this.disksAreLost = disksAreLost;
    for (int key = 0; key < KEYS; key++) {
      for (int row = 0; row < ROWS; row++) {
        cells[key][row] = new CellHistory("Row " + row + " of key " + key);
      }
    }
  }

  @Override
  public void createTables() {
    cluster.require(
        "CREATE TABLE sim.cells (k bigint, c bigint, v bigint, PRIMARY KEY (k, c))" + TABLE_OPTIONS,
        ONE);
  }

  @Override
  public void issue() {
    if (simulator.chance(0.2)) {
      busyKey = simulator.random().nextInt(KEYS);
    }
    int row = simulator.random().nextInt(ROWS);
    int roll = simulator.random().nextInt(100);
    if (roll < 35) {
      put(busyKey, row);
    } else if (roll < 40) {
      batch(busyKey, (busyKey + 1 + simulator.random().nextInt(KEYS - 1)) % KEYS, row);
    } else if (roll < 52) {
      delete(busyKey, row);
    } else if (roll < 57) {
      scan();
    } else {
      read(busyKey, simulator.chance(0.15) ? ONE : QUORUM, simulator.random().nextInt(3));
    }
  }

  private long timestamp() {
    long step = simulator.nowNanos() / 1_000 / TIMESTAMP_STEP_MICROS;
    return SimProcess.START_MICROS
        + (step + simulator.random().nextInt(-1, 2)) * TIMESTAMP_STEP_MICROS;
  }

  private static String insert(int key, int row, Write write) {
    return "INSERT INTO sim.cells (k, c, v) VALUES (%d, %d, %d) USING TIMESTAMP %d"
        .formatted(key, row, write.value(), write.timestamp());
  }

  private void put(int key, int row) {
    Write write = new Write(timestamp(), ++lastValue);
    send(insert(key, row, write), List.of(new Effect(cells[key][row], write)));
  }

  private void batch(int key, int otherKey, int row) {
    Write write = new Write(timestamp(), ++lastValue);
    List<Effect> effects =
        List.of(new Effect(cells[key][row], write), new Effect(cells[otherKey][row], write));
    loggedBatches.put(write, effects);
    send(
        "BEGIN BATCH %s; %s APPLY BATCH"
            .formatted(insert(key, row, write), insert(otherKey, row, write)),
        effects);
  }

  private void delete(int key, int row) {
    Write write = new Write(timestamp(), null);
    String from = " FROM sim.cells USING TIMESTAMP " + write.timestamp() + " WHERE k = " + key;
    switch (simulator.random().nextInt(4)) {
      case 0 -> send("DELETE v" + from + " AND c = " + row, effects(key, row, row + 1, write));
      case 1 -> send("DELETE" + from + " AND c = " + row, effects(key, row, row + 1, write));
      case 2 -> send("DELETE" + from + " AND c >= " + row, effects(key, row, ROWS, write));
      default -> send("DELETE" + from, effects(key, 0, ROWS, write));
    }
  }

  private List<Effect> effects(int key, int fromRow, int toRow, Write write) {
    return IntStream.range(fromRow, toRow).mapToObj(r -> new Effect(cells[key][r], write)).toList();
  }

  private void send(String cql, List<Effect> effects) {
    Consistency level = simulator.pick(WRITE_LEVELS);
    if (cluster.execute(cql, level, outcome -> onWritten(effects, level, outcome))) {
      effects.forEach(effect -> effect.cell.sent(effect.write));
    }
  }

  private void onWritten(List<Effect> effects, Consistency level, Outcome outcome) {
    for (Effect effect : effects) {
      if (outcome.refused()) {
        effect.cell.refused(effect.write);
      } else if (outcome.succeeded() && (level == QUORUM || level == ALL)) {
        effect.cell.raiseFloor(effect.write);
      } else if (outcome.succeeded()) {
        dueEventually.add(effect);
      }
    }
  }

  /** Reads follow each other closely, since that is when one could go backwards. */
  private void read(int key, Consistency level, int again) {
    Write[][] floors = floors();
    cluster.execute(
        "SELECT k, c, v FROM sim.cells WHERE k = " + key,
        level,
        outcome -> {
          if (outcome.succeeded()) {
            check(outcome, key, key + 1, level == ONE ? null : floors);
          }
          if (again > 0) {
            simulator.after(
                simulator.upTo(Duration.ofSeconds(1)), () -> read(key, level, again - 1));
          }
        });
  }

  private void scan() {
    Write[][] floors = floors();
    cluster.execute(
        "SELECT k, c, v FROM sim.cells",
        QUORUM,
        outcome -> {
          if (outcome.succeeded()) {
            check(outcome, 0, KEYS, floors);
          }
        });
  }

  private Write[][] floors() {
    Write[][] floors = new Write[KEYS][ROWS];
    for (int key = 0; key < KEYS; key++) {
      for (int row = 0; row < ROWS; row++) {
        floors[key][row] = cells[key][row].floor();
      }
    }
    return floors;
  }

  private void check(Outcome outcome, int fromKey, int toKey, Write[][] floors) {
    Long[][] values = new Long[KEYS][ROWS];
    for (List<Long> found : outcome.numbers()) {
      values[found.get(0).intValue()][found.get(1).intValue()] = found.get(2);
    }
    for (int key = fromKey; key < toKey; key++) {
      for (int row = 0; row < ROWS; row++) {
        CellHistory cell = cells[key][row];
        Long value = values[key][row];
        Write seen = floors == null ? cell.readWeakly(value) : cell.read(floors[key][row], value);
        dueEventually.addAll(loggedBatches.getOrDefault(seen, List.of()));
      }
    }
  }

  @Override
  public void finish() {
    for (int pass = 0; pass < 2; pass++) {
      if (!disksAreLost) {
        dueEventually.forEach(effect -> effect.cell.raiseFloor(effect.write));
      }
      Write[][] floors = floors();
      check(cluster.require("SELECT k, c, v FROM sim.cells", QUORUM), 0, KEYS, floors);
    }
    cluster.require("INSERT INTO sim.cells (k, c, v) VALUES (-1, 0, 0)", QUORUM);
  }
}
