package io.colonnade.node.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.Consistency;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest {
  /** Several times the pause between two purges. */
  private static final Duration LONG = Duration.ofSeconds(30);

  private static final String READ = "SELECT v FROM k.t WHERE p = 1";

  @Test
  void everyKindOfDeadDataGoesAndLiveDataStays() {
    RepairScene scene = new RepairScene(1, 3, true, Duration.ofSeconds(5));
    scene.run("INSERT INTO k.t (p, c, v) VALUES (9, 9, 9)");
    scene.simulator.runFor(Duration.ofSeconds(1));
    List<String> live = scene.stored(scene.node(0));
    scene.fill(4, 10);
    scene.run("DELETE FROM k.t WHERE p = 0");
    scene.run("DELETE FROM k.t WHERE p = 1 AND c >= 0");
    scene.run("DELETE FROM k.t WHERE p IN (2, 3) AND c IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9)");
    scene.run("DELETE s FROM k.t WHERE p = 9");
    scene.run("DELETE m FROM k.t WHERE p = 9 AND c = 9");
    scene.run("DELETE m[1] FROM k.t WHERE p = 8 AND c = 8");
    scene.run(
        "INSERT INTO k.t (p, c, s, m, b) VALUES (7, 7, 7, {1: 2}, 0x"
            + "cd".repeat(20_000)
            + ") USING TTL 3");
    scene.run("ALTER TABLE k.t ADD extra int");
    scene.run("UPDATE k.t SET extra = 1 WHERE p = 9 AND c = 9");
    scene.run("ALTER TABLE k.t DROP extra");

    scene.cluster.poll(
        "the purge",
        () -> scene.cluster.nodes().stream().allMatch(node -> scene.stored(node).equals(live)));

    assertThat(scene.cluster.nodes())
        .allSatisfy(node -> assertThat(scene.stored(node, Space.LARGE)).isEmpty());
    assertThat(scene.run("SELECT v FROM k.t").numbers()).containsExactly(List.of(9L));
  }

  @Test
  void aTombstoneStaysForItsGracePeriod() {
    RepairScene scene = new RepairScene(2, 3, true, null);
    scene.run("ALTER TABLE k.t WITH gc_grace_seconds = 60");
    scene.run("DELETE FROM k.t WHERE p = 1");

    scene.simulator.runFor(Duration.ofSeconds(55));
    assertThat(scene.stored(scene.node(0))).hasSize(1);
    awaitEmpty(scene);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aNodeThatWasAwayBringsNothingBack(int away) {
    RepairScene scene = new RepairScene(away, 3, false, null);
    scene.cluster.require("INSERT INTO k.t (p, c, v) VALUES (1, 1, 1)", Consistency.ALL);
    scene.stop(scene.node(away));
    scene.run("DELETE FROM k.t WHERE p = 1");

    scene.simulator.runFor(LONG);
    assertThat(scene.stored(scene.node((away + 1) % 3))).as("the tombstone").hasSize(1);
    scene.restart(scene.node(away));
    scene.simulator.runFor(LONG);

    assertThat(scene.cluster.require(READ, Consistency.ALL).numbers()).isEmpty();
    awaitEmpty(scene);
  }

  @Test
  void oneClockThatRunsAheadPurgesNothingEarly() {
    RepairScene scene = new RepairScene(3, 3, true, null);
    for (int p = 0; p < 30; p++) {
      scene.cluster.require(
          "INSERT INTO k.t (p, c, v) VALUES (" + p + ", 1, 1) USING TTL 3600", Consistency.ALL);
    }

    scene.node(1).setClock(Duration.ofDays(30), Duration.ZERO);
    scene.simulator.runFor(LONG);

    assertThat(scene.cluster.nodes())
        .allSatisfy(node -> assertThat(scene.stored(node)).hasSize(30));
  }

  @Test
  void aHintOfADeletedValueBringsNothingBack() {
    RepairScene scene = new RepairScene(4, 3, true, null);
    scene.stop(scene.node(2));
    scene.run("INSERT INTO k.t (p, c, v) VALUES (1, 1, 1)");
    scene.simulator.runFor(Duration.ofSeconds(1));
    scene.restart(scene.node(2));
    scene.run("DELETE FROM k.t WHERE p = 1");

    scene.simulator.runFor(LONG);

    assertThat(scene.cluster.require(READ, Consistency.ALL).numbers()).isEmpty();
    awaitEmpty(scene);
  }

  @Test
  void paxosDoesNotReplayADeletedValue() {
    RepairScene scene = new RepairScene(5, 3, false, null);
    scene.stop(scene.node(2));
    assertThat(scene.run("INSERT INTO k.t (p, c, v) VALUES (1, 1, 1) IF NOT EXISTS").applied())
        .isTrue();
    scene.restart(scene.node(2));
    scene.cluster.require("DELETE FROM k.t WHERE p = 1", Consistency.ALL);
    awaitEmpty(scene);

    // The replica that missed the commit must now be in the quorum.
    scene.stop(scene.node(0));

    assertThat(scene.cluster.require(READ, Consistency.SERIAL).numbers()).isEmpty();
    assertThat(scene.run(READ).numbers()).isEmpty();
  }

  @Test
  void aRangeThatIsLostAndRegainedBringsNothingBack() {
    RepairScene scene = new RepairScene(6, 3, true, null);
    scene.fill(40, 1);
    alterFactor(scene, 2);
    for (int p = 0; p < 40; p++) {
      scene.run("DELETE FROM k.t WHERE p = " + p);
    }
    awaitEmpty(scene);

    alterFactor(scene, 3);

    assertThat(scene.cluster.require("SELECT v FROM k.t", Consistency.ALL).numbers()).isEmpty();
  }

  private static void alterFactor(RepairScene scene, int factor) {
    scene.run("ALTER KEYSPACE k WITH replication = " + Layout.ONE_RACK.replication(factor));
    scene.cluster.poll("the move", scene.cluster::isSettled);
  }

  private static void awaitEmpty(RepairScene scene) {
    scene.cluster.poll(
        "the purge",
        () -> scene.cluster.nodes().stream().allMatch(node -> scene.stored(node).isEmpty()));
  }
}
