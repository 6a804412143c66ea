package io.colonnade.node.sim;

import io.colonnade.node.internal.Layers;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.ClusterSettings;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.protocol.Consistency;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The machines of one simulation, and a client's way to them. */
final class SimCluster {
  private static final boolean VERBOSE = Boolean.getBoolean("colonnade.sim.verbose");

  private final Simulator simulator;
  private final SimNetwork network;
  private final Layers.Options options;
  private final List<SimNode> nodes = new ArrayList<>();
  private String clientsHome;

  SimCluster(Simulator simulator, boolean hints, Duration antiEntropyPause) {
    this(simulator, new Layers.Options(hints, antiEntropyPause, 1 << 20, Path.of("unused")));
  }

  SimCluster(Simulator simulator, Layers.Options options) {
    this.simulator = simulator;
    network = new SimNetwork(simulator);
    this.options = options;
  }

  /** Starts a new node, with all the others as its seeds. */
  SimNode add(String datacenter, String rack, UUID replaces) {
    String host = "127.0.0." + (nodes.size() + 1);
    SimNode node =
        new SimNode(
            this,
            new ClusterSettings(
                new InetSocketAddress(host, 7000),
                new InetSocketAddress(host, 9042),
                datacenter,
                rack,
                nodes().stream().map(SimNode::address).toList(),
                replaces,
                Duration.ofHours(1)));
    nodes.add(node);
    node.start();
    return node;
  }

  /** The nodes that are not gone for good. */
  List<SimNode> nodes() {
    return nodes.stream().filter(node -> !node.isRetired()).toList();
  }

  List<SimNode> readyNodes() {
    return nodes.stream().filter(SimNode::isReady).toList();
  }

  /** The newest metadata that any node has. */
  ClusterMetadata metadata() {
    return nodes.stream()
        .map(SimNode::metadata)
        .max(Comparator.comparingLong(ClusterMetadata::epoch))
        .orElseThrow();
  }

  /** Whether the members are exactly the nodes, and all are up, agreed and not moving. */
  boolean isSettled() {
    ClusterMetadata newest = metadata();
    List<SimNode> present = nodes();
    return !newest.isMoving()
        && newest.members().size() == present.size()
        && newest.members().stream().allMatch(member -> member.state() == Member.State.NORMAL)
        && present.stream().allMatch(node -> node.isReady() && agrees(node, newest));
  }

  private static boolean agrees(SimNode node, ClusterMetadata newest) {
    return node.metadata().epoch() == newest.epoch()
        && newest.members().stream().allMatch(node.layers().cluster()::isAlive);
  }

  /** Keeps clients to one data center and to its local levels, or with null frees them again. */
  void confineClientsTo(String datacenter) {
    clientsHome = datacenter;
  }

  private Consistency inReach(Consistency level) {
    if (clientsHome == null) {
      return level;
    }
    return switch (level) {
      case QUORUM -> Consistency.LOCAL_QUORUM;
      case SERIAL -> Consistency.LOCAL_SERIAL;
      default -> level;
    };
  }

  /** Sends a statement to any node that is ready. With none, nothing is sent or heard. */
  boolean execute(String cql, Consistency level, Consumer<Outcome> listener) {
    List<SimNode> ready =
        readyNodes().stream()
            .filter(node -> clientsHome == null || node.settings().datacenter().equals(clientsHome))
            .toList();
    if (!ready.isEmpty()) {
      simulator.pick(ready).execute(cql, inReach(level), inReach(Consistency.SERIAL), listener);
    }
    return !ready.isEmpty();
  }

  /** Runs the simulation until a statement has been answered, and fails unless it succeeded. */
  Outcome require(String cql, Consistency level) {
    List<Outcome> answer = new ArrayList<>();
    execute(cql, level, answer::add);
    simulator.await("an answer to " + cql, () -> !answer.isEmpty());
    if (!answer.get(0).succeeded()) {
      throw new AssertionError("A healthy cluster failed " + cql + ": " + answer.get(0));
    }
    return answer.get(0);
  }

  /** Checks ten times a virtual second, for conditions that are costly to check. */
  void poll(String what, BooleanSupplier condition) {
    for (int i = 0; !condition.getAsBoolean(); i++) {
      if (i == 3_000) {
        throw new AssertionError("Gave up waiting for " + what + ". " + this);
      }
      simulator.runFor(Duration.ofMillis(100));
    }
  }

  void log(String event) {
    if (VERBOSE) {
      System.out.printf("%9.4f %s%n", simulator.nowNanos() / 1e9, event);
    }
  }

  Simulator simulator() {
    return simulator;
  }

  SimNetwork network() {
    return network;
  }

  Layers.Options options() {
    return options;
  }

  @Override
  public String toString() {
    ClusterMetadata newest = metadata();
    StringBuilder text = new StringBuilder("At epoch " + newest.epoch() + ":");
    for (SimNode node : nodes) {
      Member member = newest.member(node.hostId());
      text.append("\n  ").append(node).append(member == null ? " no member" : " " + member.state());
      text.append(node.isRetired() ? ", retired" : node.isReady() ? ", ready" : ", not ready");
      text.append(newest.voters().contains(node.hostId()) ? ", votes" : "");
      text.append(newest.fetching().contains(node.hostId()) ? ", fetching" : "");
      text.append(", epoch ").append(node.metadata().epoch());
    }
    return text.toString();
  }
}
