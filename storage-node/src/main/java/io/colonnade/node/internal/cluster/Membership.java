package io.colonnade.node.internal.cluster;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.util.UUID;

/** Takes nodes out of the cluster, at an operator's request. Safe to call from any thread. */
public final class Membership {
  private final Environment env;
  private final Cluster cluster;

  public Membership(Environment env, Cluster cluster) {
    this.env = env;
    this.cluster = cluster;
  }

  /**
   * Begins to decommission a live member or, if {@code dead}, to remove one that is down. The
   * callback runs on {@code loop} once the move has begun, with false if it had begun before. The
   * move then goes on by itself, until the metadata says that the node has departed.
   */
  public void leave(Loop loop, UUID hostId, boolean dead, Callback<Boolean> begun) {
    // Choosing tokens is too much work for an event loop.
    env.background()
        .execute(
            () -> {
              try {
                propose(loop, hostId, dead, begun);
              } catch (CqlException refusal) {
                loop.execute(() -> begun.onFailure(refusal));
              }
            });
  }

  private void propose(Loop loop, UUID hostId, boolean dead, Callback<Boolean> begun) {
    ClusterMetadata metadata = cluster.metadata();
    Member member = metadata.member(hostId);
    if (member == null && !metadata.hasDeparted(hostId)) {
      throw invalid("No member of the cluster has the host id " + hostId + ".");
    }
    if (member == null || member.isGoing(dead)) {
      loop.execute(() -> begun.onSuccess(false));
      return;
    }
    check(metadata, member, dead);
    MetadataChange leave =
        new MetadataChange.Leave(
            hostId, dead, TokenAllocator.leaving(metadata, member), metadata.topologyEpoch());
    cluster.propose(
        loop,
        leave,
        Callback.of(
            changed -> {
              if (changed) {
                begun.onSuccess(true);
              } else {
                leave(loop, hostId, dead, begun); // The ring changed meanwhile.
              }
            },
            begun::onFailure));
  }

  private void check(ClusterMetadata metadata, Member member, boolean dead) {
    if (dead && cluster.isAlive(member)) {
      throw invalid("Cannot remove " + member + ": it is up. Decommission it instead.");
    }
    if (!dead && !cluster.isAlive(member)) {
      throw invalid("Cannot decommission " + member + ": it is down. Start it, or remove it.");
    }
    if (!dead && member.ownsTokens()) {
      metadata.schema().keyspaces().forEach(keyspace -> requireEnough(metadata, keyspace, member));
    }
  }

  private static void requireEnough(ClusterMetadata metadata, Keyspace keyspace, Member leaver) {
    boolean anywhere = keyspace.replication() instanceof ReplicationStrategy.Simple;
    int wanted = keyspace.replication().factorIn(leaver.datacenter());
    long left =
        metadata.members().stream()
            .filter(member -> !member.equals(leaver) && !member.nextTokens().isEmpty())
            .filter(member -> anywhere || member.datacenter().equals(leaver.datacenter()))
            .count();
    if (left > 0 && left < wanted && !keyspace.tables().isEmpty()) {
      throw invalid(
          "Cannot decommission %s: keyspace %s has %d replicas, and only %d nodes would be left to hold them. Lower its replication, or add a node, first."
              .formatted(leaver, keyspace.name(), wanted, left));
    }
  }
}
