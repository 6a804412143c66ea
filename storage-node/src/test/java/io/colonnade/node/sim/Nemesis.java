package io.colonnade.node.sim;

import io.colonnade.node.sim.SimNetwork.Faults;
import java.time.Duration;
import java.util.List;

/**
 * Strikes the machines and the network at random. Every fault ends by itself, or in {@link #heal}.
 */
final class Nemesis {
  private static final Duration LONGEST_FAULT = Duration.ofSeconds(12);

  private final SimCluster cluster;
  private final Simulator simulator;

  Nemesis(SimCluster cluster) {
    this.cluster = cluster;
    this.simulator = cluster.simulator();
  }

  void strike() {
    SimNode victim = simulator.pick(cluster.nodes());
    switch (simulator.random().nextInt(12)) {
      case 0, 1, 2 -> crash(victim);
      case 3 -> cluster.nodes().forEach(node -> crash(node, true, Duration.ofSeconds(1)));
      case 4 -> pause(victim);
      case 5, 6 -> partition(victim);
      case 7, 8, 9 -> changeWeather();
      case 10 -> skewClock(victim);
      default -> fillDisk(victim);
    }
  }

  /** A second or two of heavy loss. */
  void squall() {
    cluster.log("squall");
    cluster.network().setFaults(new Faults(simulator.random().nextDouble(0.05, 0.3), 0, 0.1, 0));
    simulator.after(
        Duration.ofMillis(simulator.random().nextInt(500, 2_500)),
        () -> cluster.network().setFaults(Faults.NONE));
  }

  void heal() {
    cluster.log("heal");
    cluster.network().unblockAll();
    cluster.network().setFaults(Faults.NONE);
    for (SimNode node : cluster.nodes()) {
      node.store().setFull(false);
      node.start();
    }
  }

  private Duration someTime() {
    return simulator.chance(0.5)
        ? simulator.upTo(LONGEST_FAULT)
        : Duration.ofMillis(simulator.random().nextLong(LONGEST_FAULT.toMillis()));
  }

  private void crash(SimNode victim) {
    crash(victim, simulator.chance(0.6), someTime());
  }

  private void crash(SimNode victim, boolean powerFails, Duration downFor) {
    victim.crash(powerFails);
    simulator.after(downFor, victim::start);
  }

  private void pause(SimNode victim) {
    Duration duration = someTime();
    cluster.log("pause " + victim + " for " + duration);
    victim.process().pause(duration);
  }

  /** Cuts the victim, and perhaps a companion, off from some or all others, one way or both. */
  private void partition(SimNode victim) {
    SimNode companion = simulator.chance(0.3) ? simulator.pick(cluster.nodes()) : victim;
    List<SimNode> side = List.of(victim, companion);
    double completeness = simulator.chance(0.6) ? 1 : 0.5;
    for (SimNode inside : side) {
      for (SimNode outside : cluster.nodes()) {
        if (!side.contains(outside)) {
          block(inside, outside, completeness);
          block(outside, inside, completeness);
        }
      }
    }
    simulator.after(someTime(), this::mendLinks);
  }

  private void block(SimNode from, SimNode to, double probability) {
    if (simulator.chance(probability)) {
      cluster.log("block " + from + " to " + to);
      cluster.network().block(from.address(), to.address());
    }
  }

  private void mendLinks() {
    cluster.log("unblock all");
    cluster.network().unblockAll();
  }

  private void changeWeather() {
    Faults faults = new Faults(rate(0.25), rate(0.2), rate(0.3), rate(0.01));
    cluster.log(faults.toString());
    cluster.network().setFaults(faults);
  }

  private double rate(double highest) {
    return simulator.chance(0.5) ? 0 : simulator.random().nextDouble(highest);
  }

  private void skewClock(SimNode victim) {
    Duration skew = simulator.upTo(Duration.ofMinutes(5));
    Duration signed = simulator.chance(0.5) ? skew : skew.negated();
    cluster.log("skew " + victim + " by " + signed);
    victim.setClock(signed, simulator.chance(0.5) ? Duration.ofMillis(100) : Duration.ZERO);
  }

  private void fillDisk(SimNode victim) {
    cluster.log("fill the disk of " + victim);
    victim.store().setFull(true);
    simulator.after(someTime(), () -> victim.store().setFull(false));
  }
}
