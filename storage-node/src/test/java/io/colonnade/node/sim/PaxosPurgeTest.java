package io.colonnade.node.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.replica.paxos.Acceptor;
import io.colonnade.node.internal.replica.paxos.Ballot;
import io.colonnade.node.internal.replica.paxos.Proposal;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.Consistency;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PaxosPurgeTest {
  /** Several times the pause between two purges. */
  private static final Duration LONG = Duration.ofSeconds(30);

  private static final String READ = "SELECT v FROM k.t WHERE p = 1";

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 5})
  void aPartitionThatIsGoneLeavesNoState(int nodes) {
    RepairScene scene = new RepairScene(nodes, nodes, true, null);
    scene.run(
        "ALTER KEYSPACE k WITH replication = " + Layout.ONE_RACK.replication(Math.min(nodes, 3)));
    scene.cluster.poll("the move", scene.cluster::isSettled);
    for (int p = 0; p < 40; p += 4) {
      scene.run(insert(p) + " USING TTL 2");
      scene.run(insert(p + 1));
      scene.run("DELETE FROM k.t WHERE p = " + (p + 1) + " AND c = 1 IF EXISTS");
      scene.run("UPDATE k.t SET v = 2 WHERE p = " + (p + 2) + " AND c = 1 IF v = 1");
      scene.cluster.require("SELECT v FROM k.t WHERE p = " + (p + 3), Consistency.SERIAL);
    }
    scene.run(insert(99));

    scene.cluster.poll("the purge", () -> states(scene) == Math.min(nodes, 3));

    scene.simulator.runFor(LONG);
    assertThat(states(scene)).as("the live partition's").isEqualTo(Math.min(nodes, 3));
    assertThat(scene.run(insert(99)).applied()).isFalse();
    assertThat(scene.run(insert(1)).applied()).isTrue();
    assertThat(scene.run(READ).numbers()).containsExactly(List.of(1L));
  }

  @Test
  void aStateStaysForTheGracePeriodAndWhileAReplicaIsDown() {
    RepairScene scene = new RepairScene(1, 3, true, null);
    scene.run("ALTER TABLE k.t WITH gc_grace_seconds = 60");
    scene.cluster.require(READ, Consistency.SERIAL);
    scene.simulator.runFor(Duration.ofSeconds(55));
    assertThat(states(scene)).isEqualTo(3);

    scene.stop(scene.node(2));
    scene.simulator.runFor(LONG);
    assertThat(scene.stored(scene.node(0), Space.PAXOS)).hasSize(1);

    scene.restart(scene.node(2));
    scene.cluster.poll("the purge", () -> states(scene) == 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aValueThatWasRuledOutStaysSo(int holder) {
    RepairScene scene = new RepairScene(holder, 3, true, null);
    Partition update = anUpdateThatIsGone(scene);
    Ballot ballot = new Ballot(table(scene).epoch(), 1, 1);
    inject(scene, holder, update, a -> a.accept(Proposal.NONE.followedBy(ballot, 1, update)));
    scene.stop(scene.node(holder));
    assertThat(scene.cluster.require(READ, Consistency.SERIAL).numbers()).isEmpty();
    scene.restart(scene.node(holder));

    scene.cluster.poll("the purge", () -> states(scene) == 0);

    scene.stop(scene.node((holder + 1) % 3));
    assertThat(scene.cluster.require(READ, Consistency.SERIAL).numbers()).isEmpty();
  }

  @Test
  void aStateThatOneReplicaFailedToForgetOutranksNoLaterValue() {
    RepairScene scene = new RepairScene(4, 3, false, null);
    long eraBeforePurge = table(scene).epoch();
    Partition update = anUpdateThatIsGone(scene);
    Ballot fromFastClock = new Ballot(eraBeforePurge, Long.MAX_VALUE / 2, 1);
    inject(scene, 2, update, a -> a.commit(Proposal.NONE.followedByNothing(fromFastClock)));
    scene.stop(scene.node(2));

    // The other two decide a value, and its proposer dies before the commit.
    Ballot ballot = Ballot.ZERO.next(table(scene).epoch(), 1, 1);
    for (int node = 0; node < 2; node++) {
      inject(scene, node, update, a -> a.accept(Proposal.NONE.followedBy(ballot, 1, update)));
    }
    scene.stop(scene.node(0));
    scene.node(2).start();
    scene.cluster.poll("the restart", scene.node(2)::isReady);
    scene.simulator.runFor(Duration.ofSeconds(2));

    assertThat(scene.cluster.require(READ, Consistency.SERIAL).numbers())
        .containsExactly(List.of(1L));
  }

  @Test
  void stateGoesWithItsTableAndWithALostRange() {
    RepairScene scene = new RepairScene(5, 3, true, null);
    for (int p = 0; p < 20; p++) {
      scene.run(insert(p));
    }
    scene.cluster.poll("the commits", () -> states(scene) == 60);

    scene.run("ALTER KEYSPACE k WITH replication = " + Layout.ONE_RACK.replication(2));
    scene.cluster.poll("the clean-up", () -> states(scene) == 40);
    scene.run("TRUNCATE k.t");
    scene.cluster.poll("the truncation", () -> states(scene) == 0);
    scene.run(insert(1));
    assertThat(states(scene)).isEqualTo(2);
    scene.run("DROP TABLE k.t");
    scene.cluster.poll("the drop", () -> states(scene) == 0);
  }

  private static String insert(int p) {
    return "INSERT INTO k.t (p, c, v) VALUES (" + p + ", 1, 1) IF NOT EXISTS";
  }

  private static Table table(RepairScene scene) {
    return scene.cluster.metadata().schema().requireTable("k", "t");
  }

  private static int states(RepairScene scene) {
    return scene.cluster.nodes().stream().mapToInt(n -> scene.stored(n, Space.PAXOS).size()).sum();
  }

  /** An insert of the row that {@link #READ} reads, of which the cluster keeps no trace. */
  private static Partition anUpdateThatIsGone(RepairScene scene) {
    scene.cluster.require("INSERT INTO k.t (p, c, v) VALUES (1, 1, 1)", Consistency.ALL);
    ReadCommand all = ReadCommand.of(TokenRange.ALL, ReadCommand.ALL_ROWS, 0);
    Partition update = scene.node(0).layers().replica().read(table(scene), all).partitions().get(0);
    scene.run("DELETE FROM k.t WHERE p = 1");
    scene.cluster.poll(
        "the purge",
        () -> scene.cluster.nodes().stream().allMatch(node -> scene.stored(node).isEmpty()));
    return update;
  }

  /** Takes one step of Paxos on one replica, as if a proposer's other messages had been lost. */
  private static void inject(RepairScene scene, int node, Partition of, Consumer<Acceptor> step) {
    Replica replica = scene.node(node).layers().replica();
    List<Boolean> stored = new ArrayList<>();
    replica
        .writer()
        .submit(
            scene.node(node).process().loops().get(0),
            0,
            transaction -> {
              step.accept(replica.acceptor(transaction, table(scene), of.key()));
              return true;
            },
            Callback.of(stored::add, error -> stored.add(false)));
    scene.simulator.await("the step", () -> !stored.isEmpty());
    assertThat(stored).containsExactly(true);
  }
}
