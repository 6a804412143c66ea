package io.colonnade.node.sim;

import static io.colonnade.protocol.Consistency.ONE;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.env.Callback;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Adds, decommissions, removes and replaces nodes, and changes replication, with no regard for the
 * faults or for a move under way. It only keeps to what the manual demands: one disk is given up at
 * a time, and only while its data has other replicas.
 */
final class Operator {
  private static final int MAX_NODES = 6;
  private static final Duration RETRY = Duration.ofMillis(700);

  private final SimCluster cluster;
  private final Simulator simulator;
  private final Layout layout;
  private final boolean losesDisks;
  private final List<SimNode> askedToLeave = new ArrayList<>();
  private SimNode lost;

  Operator(SimCluster cluster, Layout layout, boolean losesDisks) {
    this.cluster = cluster;
    this.simulator = cluster.simulator();
    this.layout = layout;
    this.losesDisks = losesDisks;
  }

  void act() {
    ClusterMetadata metadata = cluster.metadata();
    if (lost != null && !metadata.hasDeparted(lost.hostId())) {
      return;
    }
    List<SimNode> normal = cluster.nodes().stream().filter(n -> isNormal(n, metadata)).toList();
    int roll = simulator.random().nextInt(10);
    if (roll < 3 && cluster.nodes().size() < MAX_NODES) {
      layout.addNode(cluster, null);
    } else if (roll < 5) {
      String replication = layout.replication(simulator.random().nextInt(losesDisks ? 2 : 1, 4));
      cluster.execute("ALTER KEYSPACE sim WITH replication = " + replication, ONE, outcome -> {});
    } else if (roll < 8 && losesDisks) {
      if (normal.size() == cluster.nodes().size() && canLoseOne(metadata)) {
        lose(simulator.pick(normal));
      }
    } else if (normal.size() > 3 && !losesDisks) {
      decommission(simulator.pick(normal), normal);
    } else if (cluster.nodes().size() < MAX_NODES) {
      layout.addNode(cluster, null);
    }
  }

  private static boolean isNormal(SimNode node, ClusterMetadata metadata) {
    Member member = metadata.member(node.hostId());
    return member != null && member.state() == Member.State.NORMAL;
  }

  private static boolean canLoseOne(ClusterMetadata metadata) {
    return !metadata.isMoving() && metadata.voters().size() >= 3 && metadata.members().size() >= 3;
  }

  private void decommission(SimNode leaver, List<SimNode> normal) {
    String datacenter = leaver.settings().datacenter();
    long staying =
        normal.stream()
            .filter(node -> node != leaver && !askedToLeave.contains(node))
            .filter(node -> node.settings().datacenter().equals(datacenter))
            .count();
    if (staying >= 2) {
      askedToLeave.add(leaver);
      takeOut(leaver.hostId(), false);
    }
  }

  private void lose(SimNode victim) {
    cluster.log("lose the disk of " + victim);
    lost = victim;
    victim.retire();
    if (cluster.nodes().size() >= 3 && simulator.chance(0.5)) {
      keepRemoving(victim.hostId());
    } else {
      simulator.after(Duration.ofSeconds(1), () -> layout.addNode(cluster, victim));
    }
  }

  private void keepRemoving(UUID hostId) {
    if (!cluster.metadata().hasDeparted(hostId)) {
      takeOut(hostId, true);
      simulator.after(RETRY, () -> keepRemoving(hostId));
    }
  }

  private void takeOut(UUID hostId, boolean dead) {
    if (!cluster.readyNodes().isEmpty()) {
      SimNode via = simulator.pick(cluster.readyNodes());
      cluster.log(via + (dead ? " removes " : " decommissions ") + via.metadata().member(hostId));
      Callback<Boolean> logged =
          Callback.of(begun -> cluster.log("begun"), error -> cluster.log(error.getMessage()));
      via.layers().membership().leave(via.process().loops().get(0), hostId, dead, logged);
    }
  }
}
