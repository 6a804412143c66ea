package io.colonnade.node.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.repair.Job;
import io.colonnade.node.internal.replica.layout.Entries;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.Consistency;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HealingTest {
  private static final String LARGE = "0x" + "ab".repeat(20_000);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void replicasConvergeWithNoReadsAndNoHints(int away) {
    RepairScene scene = new RepairScene(away, 3, false, Duration.ofSeconds(30));
    scene.run("ALTER TABLE k.t WITH gc_grace_seconds = 100000");
    scene.fill(20, 20);
    SimNode stale = scene.node(away);
    scene.stop(stale);
    scene.run("DELETE FROM k.t WHERE p = 1");
    scene.run("DELETE FROM k.t WHERE p = 2 AND c > 3 AND c <= 9");
    scene.run("DELETE FROM k.t WHERE p = 3 AND c = 3");
    scene.run("UPDATE k.t SET m = {1: 1, 2: 2}, s = 7 WHERE p = 4 AND c = 4");
    scene.run("INSERT INTO k.t (p, c, b) VALUES (100, 0, " + LARGE + ") USING TTL 100000");
    List<String> newest = scene.stored(scene.node((away + 1) % 3));
    assertThat(scene.stored(stale)).isNotEqualTo(newest);

    scene.restart(stale);
    scene.cluster.poll("convergence", scene::replicasAgree);

    assertThat(scene.stored(stale)).isEqualTo(newest);
    assertThat(scene.stored(stale, Space.LARGE))
        .hasSize(1)
        .isEqualTo(scene.stored(scene.node((away + 1) % 3), Space.LARGE));
  }

  @ParameterizedTest
  @CsvSource({"3000, 1", "1, 20000"})
  void whatIsSentFollowsTheDifference(int partitions, int rows) {
    RepairScene scene = new RepairScene(1, 3, false, null);
    scene.fill(partitions, rows);
    scene.cluster.poll("the last write", scene::replicasAgree);
    scene.stop(scene.node(2));
    scene.run("UPDATE k.t SET v = -1 WHERE p = 0 AND c = " + rows / 2);
    scene.restart(scene.node(2));
    long storedBytes =
        scene.stored(scene.node(0)).stream().mapToLong(entry -> entry.length() / 2).sum();

    long before = scene.cluster.network().bytesSent();
    Job repair = scene.finish(scene.node(0).layers().repair().repairNow("k", null));

    assertThat(repair.state()).isEqualTo(Job.State.DONE);
    assertThat(scene.replicasAgree()).isTrue();
    assertThat(repair.bytes()).as("one row is copied").isBetween(1L, 400L);
    assertThat(scene.cluster.network().bytesSent() - before).isLessThan(storedBytes / 10);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aReplicaThatMissedEverythingGetsItOnceAndSendsNothingBack(int away) {
    RepairScene scene = new RepairScene(away, 3, false, null);
    scene.stop(scene.node(away));
    scene.fill(1, 5_000);
    scene.restart(scene.node(away));

    Job repair = scene.finish(scene.node(1).layers().repair().repairNow("k", null));

    assertThat(scene.replicasAgree()).isTrue();
    assertThat(repair.bytes()).isEqualTo(5_000 * weightOfARow(scene));
  }

  @Test
  void oneRepairIsEnoughWhenEachReplicaMissedSomethingElse() {
    RepairScene scene = new RepairScene(2, 3, false, null);
    for (int away = 0; away < 3; away++) {
      scene.stop(scene.node(away));
      scene.run("INSERT INTO k.t (p, c, v) VALUES (" + away + ", 0, 1)");
      scene.restart(scene.node(away));
    }
    assertThat(scene.replicasAgree()).isFalse();

    scene.finish(scene.node(1).layers().repair().repairNow(null, null));

    assertThat(scene.replicasAgree()).isTrue();
    assertThat(scene.stored(scene.node(0))).hasSize(3);
  }

  @Test
  void aRepairThatCannotReachAReplicaFailsAndNamesIt() {
    RepairScene scene = new RepairScene(3, 3, false, null);
    scene.stop(scene.node(2));

    Job repair = scene.finish(scene.node(0).layers().repair().repairNow("k", "t"));

    assertThat(repair.state()).isEqualTo(Job.State.FAILED);
    assertThat(repair.error()).contains("127.0.0.3");
  }

  @Test
  void aJoinerGetsItsRangesAndTheOthersDropThem() {
    RepairScene scene = new RepairScene(4, 3, false, null);
    scene.fill(200, 2);

    SimNode joiner = scene.join();

    assertThat(scene.stored(joiner)).hasSizeBetween(200, 380);
    scene.cluster.poll(
        "clean-up",
        () ->
            scene.cluster.nodes().stream().mapToInt(node -> scene.stored(node).size()).sum()
                == 3 * 400);
    assertThat(scene.cluster.require("SELECT v FROM k.t", Consistency.ALL).numbers()).hasSize(400);
  }

  @Test
  void streamingResumesAfterACrashWithoutSendingEverythingAgain() {
    RepairScene scene = new RepairScene(5, 3, false, null);
    scene.fill(100, 300);
    long bytesPerRow = weightOfARow(scene);
    SimNode joiner = Layout.ONE_RACK.addNode(scene.cluster, null);
    scene.simulator.await("part of the data", () -> streamed(joiner) > 4_000_000);
    joiner.crash(true);
    assertThat(scene.cluster.metadata().isMoving()).isTrue();
    int held = scene.stored(joiner).size();

    scene.restart(joiner);

    int all = scene.stored(joiner).size();
    assertThat(held).isBetween(all / 3, all - 1);
    assertThat(streamed(joiner)).isEqualTo((all - held) * bytesPerRow);
  }

  private static long weightOfARow(RepairScene scene) {
    Table table = scene.node(0).metadata().schema().requireTable("k", "t");
    try (Cursor cursor = scene.node(0).entries().cursor(Space.DATA)) {
      cursor.seek(new byte[0]);
      return Entries.inspect(table, cursor.key(), cursor.value()).weight();
    }
  }

  private static long streamed(SimNode node) {
    return node.layers().repair().jobs().stream()
        .filter(job -> job.kind() == Job.Kind.STREAMING)
        .mapToLong(Job::bytes)
        .sum();
  }
}
