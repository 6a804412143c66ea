package io.colonnade.node.sim;

import static io.colonnade.protocol.Consistency.ONE;

import java.time.Duration;
import java.util.List;

/** One seed's run: a cluster forms, suffers under load, is healed, and is then held to its word. */
final class Simulation {
  private static final Duration STORM = Duration.ofSeconds(20);
  private static final Duration TIME_TO_PURGE = Duration.ofSeconds(12);

  private static final int OPERATIONS_PER_MOVE = 40;

  private final Simulator simulator;
  private final SimCluster cluster;
  private final Layout layout;
  private final boolean losesDisks;
  private final Workload cells;
  private final Workload swaps;
  private final Workload counters;
  private final Workload schema;
  private final List<Workload> workloads;
  private boolean storming;

  Simulation(long seed) {
    simulator = new Simulator(seed);
    boolean hints = simulator.chance(0.6);
    cluster = new SimCluster(simulator, hints, Duration.ofSeconds(simulator.pick(List.of(3, 30))));
    layout = simulator.pick(List.of(Layout.values()));
    losesDisks = layout != Layout.TWO_DATA_CENTERS && simulator.chance(0.4);
    cells = new CellWorkload(cluster, losesDisks);
    swaps = new PaxosWorkload(cluster);
    counters = new CounterWorkload(cluster);
    schema = new SchemaWorkload(cluster);
    workloads = List.of(cells, swaps, counters, schema);
  }

  /** Returns the run's trace, or throws for a broken promise. */
  long run() {
    form();
    storm();
    cluster.poll(
        "every request to be answered", () -> cluster.nodes().stream().allMatch(SimNode::isIdle));
    cluster.poll("the members to settle", cluster::isSettled);
    simulator.runFor(TIME_TO_PURGE);
    cluster.poll(
        "the replicas to converge", () -> cluster.isSettled() && Convergence.isReached(cluster));
    cluster.confineClientsTo(null);
    workloads.forEach(Workload::finish);
    return simulator.trace();
  }

  private void form() {
    for (int left = simulator.random().nextInt(3, 5); left > 0; left--) {
      layout.addNode(cluster, null);
    }
    cluster.poll("the cluster to form", cluster::isSettled);
    cluster.require("CREATE KEYSPACE sim WITH replication = " + layout.replication(3), ONE);
    workloads.forEach(Workload::createTables);
  }

  private void storm() {
    Nemesis nemesis = new Nemesis(cluster);
    storming = true;
    cluster.confineClientsTo(simulator.chance(0.3) ? "east" : null);
    repeat(Duration.ofMillis(150), cells::issue);
    repeat(Duration.ofMillis(900), counters::issue);
    repeat(Duration.ofSeconds(1), schema::issue);
    repeat(Duration.ofMillis(300), swaps::issue);
    repeat(Duration.ofSeconds(simulator.pick(List.of(1, 1, 2, 5))), nemesis::strike);
    if (simulator.chance(0.75)) {
      repeat(Duration.ofSeconds(3), new Operator(cluster, layout, losesDisks)::act);
      watchMoves(nemesis, cluster.metadata().topologyEpoch());
    }
    simulator.runFor(STORM);
    storming = false;
    nemesis.heal();
  }

  /** A move is over in moments, so load and loss are aimed at its start and at its end. */
  private void watchMoves(Nemesis nemesis, long lastSeen) {
    long epoch = cluster.metadata().topologyEpoch();
    if (epoch != lastSeen) {
      if (simulator.chance(0.6)) {
        nemesis.squall();
      }
      for (int i = 0; i < OPERATIONS_PER_MOVE; i++) {
        Workload workload = simulator.chance(0.8) ? cells : swaps;
        simulator.after(
            Duration.ofMillis(simulator.random().nextInt(1_500)), whileStorming(workload::issue));
      }
    }
    simulator.after(Duration.ofMillis(20), whileStorming(() -> watchMoves(nemesis, epoch)));
  }

  private Runnable whileStorming(Runnable action) {
    return () -> {
      if (storming) {
        action.run();
      }
    };
  }

  /** Actions come in bursts, with gaps of {@code mean} on average, until the storm ends. */
  private void repeat(Duration mean, Runnable action) {
    simulator.after(
        simulator.upTo(mean.multipliedBy(7)),
        whileStorming(
            () -> {
              action.run();
              repeat(mean, action);
            }));
  }
}
