package io.colonnade.node.sim;

import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.node.ClusterNode;
import io.colonnade.node.Cql;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.internal.Layers;
import io.colonnade.node.internal.repair.Job;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A snapshot of real nodes, restored into a simulated one so that it can take long. */
class RestoreTest {
  @TempDir Path folder;

  @Test
  void noTombstoneIsPurgedBeforeThePartThatMissedItIsLoaded() throws IOException {
    Path snapshot = snapshotInWhichEachReplicaMissedADelete();
    SimCluster cluster =
        new SimCluster(new Simulator(1), new Layers.Options(true, null, 1 << 20, folder));
    SimNode node = Layout.ONE_RACK.addNode(cluster, null);
    cluster.poll("the cluster to form", cluster::isSettled);
    cluster.require(createKeyspace(1), ONE);
    node.process().slowBackground(Duration.ofSeconds(15));

    Job restore = node.layers().repair().restore(snapshot);
    cluster.poll("the first part", () -> restore.progress() > 0.3);
    Instant simulated = Instant.EPOCH.plus(SimProcess.START_MICROS, ChronoUnit.MICROS);
    Duration pastGrace = Duration.between(simulated, Instant.now()).plusDays(30);
    node.setClock(pastGrace, Duration.ZERO);
    cluster.poll("the restore", () -> restore.state() != Job.State.RUNNING);

    assertThat(restore.error()).isNull();
    assertThat(cluster.require("SELECT p FROM k.t", ONE).numbers()).containsExactly(List.of(3L));
    node.process().slowBackground(Duration.ofMillis(1));
    node.setClock(pastGrace.plusDays(1), Duration.ZERO);
    cluster.poll("the purge, once the restore is over", () -> holdsOneEntry(node));
  }

  private static boolean holdsOneEntry(SimNode node) {
    try (Cursor cursor = node.entries().cursor(Space.DATA)) {
      return cursor.seek(new byte[0]) && !cursor.next();
    }
  }

  private Path snapshotInWhichEachReplicaMissedADelete() throws IOException {
    Path gathered = Files.createDirectory(folder.resolve("gathered"));
    try (LocalCluster source =
        LocalCluster.builder()
            .nodes(3)
            .hints(false)
            .antiEntropy(false)
            .data(folder.resolve("source"))
            .start()) {
      Cql.run(source.node(0), ALL, createKeyspace(3));
      Cql.run(source.node(0), ALL, "CREATE TABLE k.t (p bigint PRIMARY KEY)");
      for (int p = 0; p < 4; p++) {
        Cql.run(source.node(0), ALL, "INSERT INTO k.t (p) VALUES (" + p + ")");
      }
      for (int away = 0; away < 3; away++) {
        source.node(away).stop();
        Cql.run(source.node((away + 1) % 3), QUORUM, "DELETE FROM k.t WHERE p = " + away);
        source.node(away).start();
      }
      Cql.run(source.node(0), ONE, "CALL system.snapshot('old')");
      for (int index = 0; index < 3; index++) {
        ClusterNode node = source.node(index);
        Path part = folder.resolve("source/node" + index + "/snapshots/old/" + node.hostId());
        await().until(() -> part.resolve("manifest").toFile().length() > 0);
        Files.move(part, gathered.resolve(part.getFileName()));
      }
    }
    return gathered;
  }

  private static String createKeyspace(int factor) {
    return "CREATE KEYSPACE k WITH replication = " + Layout.ONE_RACK.replication(factor);
  }
}
