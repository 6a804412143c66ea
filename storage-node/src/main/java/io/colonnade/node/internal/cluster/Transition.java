package io.colonnade.node.internal.cluster;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cluster.Member.State;
import io.colonnade.node.internal.cluster.MetadataChange.AlterSchema;
import io.colonnade.node.internal.cluster.MetadataChange.Drained;
import io.colonnade.node.internal.cluster.MetadataChange.Fetched;
import io.colonnade.node.internal.cluster.MetadataChange.Join;
import io.colonnade.node.internal.cluster.MetadataChange.Leave;
import io.colonnade.node.internal.cluster.MetadataChange.PutNote;
import io.colonnade.node.internal.cluster.MetadataChange.Readdress;
import io.colonnade.node.internal.cluster.MetadataChange.RecordVoters;
import io.colonnade.node.internal.cluster.Topology.Replication;
import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules by which one change turns one epoch's metadata into the next. Every voter runs them and
 * must get the same result, so they use nothing but their arguments.
 */
final class Transition {
  private final ClusterMetadata before;
  private final long epoch;
  private Roster roster;
  private Schema schema;
  private Topology topology;
  private Map<String, byte[]> notes;

  Transition(ClusterMetadata before, long epoch) {
    this.before = before;
    this.epoch = epoch;
    roster = before.roster();
    schema = before.schema();
    topology = before.topology();
    notes = before.notes();
  }

  /** Throws {@link CqlException} to refuse, after which this transition must not be used. */
  Transition apply(MetadataChange change) {
    if (change instanceof AlterSchema alter) {
      alterSchema(schema.apply(alter.change(), epoch));
    } else if (change instanceof PutNote note) {
      notes = new TreeMap<>(notes);
      notes.compute(note.key(), (key, old) -> note.value());
    } else if (change instanceof Join join) {
      join(join);
    } else if (change instanceof Leave leave) {
      leave(leave);
    } else if (change instanceof Fetched fetched) {
      fetched(fetched);
    } else if (change instanceof Drained drained) {
      drained(drained);
    } else if (change instanceof Readdress moved) {
      readdress(moved);
    } else {
      recordVoters((RecordVoters) change);
    }
    return this;
  }

  @SuppressWarnings("ReferenceEquality") // A part that did not change is the same object.
  boolean changed() {
    return roster != before.roster()
        || schema != before.schema()
        || topology != before.topology()
        || notes != before.notes();
  }

  ClusterMetadata result(RecentProposals recent) {
    return new ClusterMetadata(epoch, roster, schema, topology, notes, recent);
  }

  private void alterSchema(Schema altered) {
    schema = altered;
    Map<String, Replication> keyspaces = new TreeMap<>();
    boolean retargeted = false;
    for (Keyspace keyspace : altered.keyspaces()) {
      ReplicationStrategy wanted = keyspace.replication();
      Replication known = topology.keyspaces().get(keyspace.name());
      if (known == null) {
        known = new Replication(wanted, wanted, epoch);
      } else if (!known.next().equals(wanted)) {
        known = new Replication(known.current(), wanted, epoch);
        retargeted = true;
      }
      keyspaces.put(keyspace.name(), known);
    }
    if (!keyspaces.equals(topology.keyspaces())) {
      topology = topology.withKeyspaces(keyspaces);
    }
    if (retargeted) {
      beginMove();
    }
  }

  private void join(Join join) {
    Member joiner = join.member();
    if (topology.member(joiner.hostId()) != null || join.topologyEpoch() != topology.epoch()) {
      return;
    }
    if (before.hasDeparted(joiner.hostId())) {
      throw invalid("This node has left the cluster. To join again, empty its data folder.");
    }
    if (join.replaces() != null) {
      replace(require(join.replaces()).moving(State.REMOVING, List.of()));
    }
    requireFree(joiner.peerAddress(), joiner.hostId());
    topology = topology.withMembers(concat(topology.members(), List.of(joiner)));
    beginMove();
  }

  private void leave(Leave leave) {
    Member leaver = require(leave.hostId());
    if (leaver.isGoing(leave.dead()) || leave.topologyEpoch() != topology.epoch()) {
      return;
    }
    replace(leaver.moving(leave.dead() ? State.REMOVING : State.LEAVING, List.of()));
    if (topology.members().stream().noneMatch(member -> member.state() == State.NORMAL)) {
      throw invalid("Cannot take " + leaver + " out of the cluster: no other node would be left.");
    }
    leave.extraTokens().forEach((heir, tokens) -> grant(require(heir), tokens));
    beginMove();
  }

  private void grant(Member heir, List<Long> tokens) {
    replace(heir.moving(heir.state(), concat(heir.nextTokens(), tokens)));
  }

  private void beginMove() {
    requireReplicas();
    Topology moving = topology.begun(epoch);
    List<UUID> fetching =
        moving.members().stream()
            .filter(member -> !ClusterMetadata.transfers(schema, moving, member).isEmpty())
            .map(Member::hostId)
            .toList();
    topology = fetching.isEmpty() ? moving.settled(epoch) : moving.withFetching(fetching);
  }

  /** A move must not leave a table's data with nowhere to go. */
  private void requireReplicas() {
    for (Keyspace keyspace : schema.keyspaces()) {
      Placement placement = topology.placement(keyspace.name());
      ReplicaSet next = placement == null ? null : placement.replicas(0).next();
      if (next != null && next.members().isEmpty() && !keyspace.tables().isEmpty()) {
        throw invalid(
            "This would leave keyspace %s with no replica, and lose its data. Give it replicas on nodes that stay, or drop it."
                .formatted(keyspace.name()));
      }
    }
  }

  private void fetched(Fetched fetched) {
    List<UUID> waiting = topology.fetching();
    if (fetched.topologyEpoch() == topology.epoch() && waiting.contains(fetched.hostId())) {
      List<UUID> rest = waiting.stream().filter(id -> !id.equals(fetched.hostId())).toList();
      topology = rest.isEmpty() ? topology.settled(epoch) : topology.withFetching(rest);
    }
  }

  private void drained(Drained drained) {
    Member member = topology.member(drained.hostId());
    if (member != null && member.state() == State.DRAINING) {
      replace(member.moving(State.LEFT, List.of()));
    }
  }

  private void readdress(Readdress moved) {
    requireFree(moved.peerAddress(), moved.hostId());
    replace(require(moved.hostId()).at(moved.peerAddress(), moved.cqlAddress()));
  }

  private void recordVoters(RecordVoters group) {
    List<UUID> inRaft = concat(group.voters(), group.learners());
    Predicate<Member> gone = m -> m.state() == State.LEFT && !inRaft.contains(m.hostId());
    List<UUID> departed = topology.members().stream().filter(gone).map(Member::hostId).toList();
    topology = topology.withMembers(topology.members().stream().filter(gone.negate()).toList());
    roster =
        new Roster(
            roster.clusterId(),
            roster.founder(),
            group.voters(),
            concat(roster.departed(), departed));
  }

  private void requireFree(InetSocketAddress address, UUID claimant) {
    for (Member member : topology.members()) {
      boolean givenUp = member.state() == State.REMOVING || member.state() == State.LEFT;
      if (member.peerAddress().equals(address) && !member.hostId().equals(claimant) && !givenUp) {
        throw invalid(
            "%s is the address of member %s, and this node has other data. Start it with that member's data folder, or have it replace that member."
                .formatted(Addresses.format(address), member.hostId()));
      }
    }
  }

  private Member require(UUID hostId) {
    Member member = topology.member(hostId);
    if (member == null) {
      throw invalid("No member of the cluster has the host id " + hostId + ".");
    }
    return member;
  }

  private void replace(Member updated) {
    List<Member> members = new ArrayList<>(topology.members());
    members.replaceAll(member -> member.hostId().equals(updated.hostId()) ? updated : member);
    topology = topology.withMembers(members);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
