package io.colonnade.node.sim;

import io.colonnade.node.internal.repair.Job;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.Consistency;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A healthy simulated cluster with one table, {@code k.t}, for tests that script their faults. */
final class RepairScene {
  final Simulator simulator;
  final SimCluster cluster;

  RepairScene(long seed, int nodes, boolean hints, Duration antiEntropyPause) {
    simulator = new Simulator(seed);
    cluster = new SimCluster(simulator, hints, antiEntropyPause);
    for (int i = 0; i < nodes; i++) {
      join();
    }
    run(
        "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
    run(
        "CREATE TABLE k.t (p bigint, c bigint, s bigint STATIC, v bigint, m map<int, int>, b blob,"
            + " PRIMARY KEY (p, c)) WITH gc_grace_seconds = 0");
  }

  SimNode join() {
    SimNode node = Layout.ONE_RACK.addNode(cluster, null);
    cluster.poll("the join", cluster::isSettled);
    return node;
  }

  SimNode node(int index) {
    return cluster.nodes().get(index);
  }

  Outcome run(String cql) {
    return cluster.require(cql, Consistency.QUORUM);
  }

  /** Writes rows 0 to {@code rows} of each of the partitions 0 to {@code partitions}. */
  void fill(int partitions, int rows) {
    for (int p = 0; p < partitions; p++) {
      for (int from = 0; from < rows; from += 100) {
        StringBuilder batch = new StringBuilder("BEGIN UNLOGGED BATCH ");
        for (int c = from; c < Math.min(rows, from + 100); c++) {
          batch.append("INSERT INTO k.t (p, c, v) VALUES (%d, %d, %d);".formatted(p, c, p + c));
        }
        run(batch + "APPLY BATCH");
      }
    }
  }

  void stop(SimNode node) {
    node.crash(false);
    simulator.runFor(Duration.ofSeconds(1));
  }

  void restart(SimNode node) {
    node.start();
    cluster.poll("the restart", cluster::isSettled);
  }

  /** Everything in one of a node's storage spaces, as text. */
  List<String> stored(SimNode node, Space space) {
    List<String> entries = new ArrayList<>();
    try (Cursor cursor = node.entries().cursor(space)) {
      for (boolean found = cursor.seek(new byte[0]); found; found = cursor.next()) {
        entries.add(
            HexFormat.of().formatHex(cursor.key())
                + "="
                + HexFormat.of().formatHex(cursor.value()));
      }
    }
    return entries;
  }

  List<String> stored(SimNode node) {
    return stored(node, Space.DATA);
  }

  boolean replicasAgree() {
    return cluster.nodes().stream().map(this::stored).distinct().count() == 1;
  }

  Job finish(Job job) {
    cluster.poll("the job", () -> job.state() != Job.State.RUNNING);
    return job;
  }
}
