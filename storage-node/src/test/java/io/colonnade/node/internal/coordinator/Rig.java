package io.colonnade.node.internal.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.KeyspaceChange;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.node.internal.schema.TableOptions;
import io.colonnade.node.sim.Simulator;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Real replicas and coordinators in simulated time. The test itself is the cluster layer and the
 * network, so it can say exactly who is thought alive and which message is lost.
 */
final class Rig {
  static final CoordinatorSettings NO_HEALING =
      new CoordinatorSettings(Duration.ofSeconds(2), 0, false);
  static final CoordinatorSettings WITH_HINTS =
      new CoordinatorSettings(Duration.ofSeconds(2), 1 << 20, false);

  /** A request, or the reply to one. Nodes count from 0. */
  record Message(int from, int to, String verb, boolean isReply) {
    boolean is(String name, int receiver) {
      return !isReply && verb.equals(name) && to == receiver;
    }
  }

  /** An operation's outcome, once it has one. */
  static final class Pending<T> implements Callback<T> {
    T value;
    CqlException error;

    boolean isDone() {
      return value != null || error != null;
    }

    @Override
    public void onSuccess(T result) {
      assertThat(isDone()).as("answered before").isFalse();
      value = result;
    }

    @Override
    public void onFailure(CqlException failure) {
      assertThat(isDone()).as("answered before").isFalse();
      error = failure;
    }
  }

  final Simulator simulator;
  final CoordinatorSettings settings;
  final List<RigNode> nodes = new ArrayList<>();

  /** Every request that one node has sent to another. */
  final List<Message> sent = new ArrayList<>();

  Predicate<Message> lost = message -> false;
  ClusterMetadata metadata;

  Rig(long seed, CoordinatorSettings settings, ReplicationStrategy replication, String... centers) {
    simulator = new Simulator(seed);
    this.settings = settings;
    for (String datacenter : centers) {
      join(datacenter);
    }
    alter(new KeyspaceChange.Create("ks", false, replication, true, null));
  }

  /** Nodes in one data center. */
  Rig(long seed, CoordinatorSettings settings, int count, int factor) {
    this(
        seed,
        settings,
        new ReplicationStrategy.Simple(factor),
        Collections.nCopies(count, "dc1").toArray(String[]::new));
  }

  /** Adds a node. If there are tables, it stays a pending replica. */
  RigNode join(String datacenter) {
    int index = nodes.size();
    InetSocketAddress address = new InetSocketAddress("127.0.0." + (index + 1), 7000);
    List<Long> tokens = simulator.random().longs(4).sorted().boxed().toList();
    Member member =
        new Member(
            new UUID(0, index),
            address,
            address,
            datacenter,
            "r",
            Member.State.JOINING,
            List.of(),
            tokens);
    if (index == 0) {
      metadata = ClusterMetadata.founded(new UUID(1, 1), member);
    } else {
      apply(new MetadataChange.Join(member, null, metadata.topologyEpoch()));
    }
    nodes.add(new RigNode(this, index));
    return node(index);
  }

  Table create(Tables shape) {
    String name = "t" + metadata.epoch();
    UUID id = new UUID(2, metadata.epoch());
    alter(
        new TableChange.Create(
            "ks", name, false, id, shape.columns(), TableOptions.DEFAULTS, null));
    return metadata.schema().table("ks", name);
  }

  void alter(SchemaChange change) {
    apply(new MetadataChange.AlterSchema(change));
  }

  void apply(MetadataChange change) {
    metadata = metadata.apply(change, metadata.epoch() + 1);
    nodes.forEach(node -> node.catchUp(metadata));
  }

  RigNode node(int index) {
    return nodes.get(index);
  }

  <T> Pending<T> begin(Consumer<Callback<T>> operation) {
    Pending<T> pending = new Pending<>();
    operation.accept(pending);
    return pending;
  }

  /** Runs time until the operation ends, and throws its error if it has one. */
  <T> T call(Consumer<Callback<T>> operation) {
    Pending<T> pending = begin(operation);
    simulator.await("an outcome", pending::isDone);
    if (pending.error != null) {
      throw pending.error;
    }
    return pending.value;
  }

  /** Lets messages that are under way arrive. */
  void drain() {
    simulator.runFor(Duration.ofMillis(30));
  }

  /** Runs the action while one node is cut off and thought dead. */
  void without(int index, Runnable action) {
    node(index).down = true;
    action.run();
    drain();
    node(index).down = false;
  }

  long count(String verb) {
    return sent.stream().filter(message -> message.verb().equals(verb)).count();
  }
}
