package io.colonnade.it.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Session;
import io.colonnade.node.CuttableNode;
import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.ProcessCluster;
import io.colonnade.servers.ServerProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Real processes under load and faults, for ten minutes or {@code -Dcolonnade.endurance.seconds}.
 */
@Tag("long")
@EnabledOnOs(OS.LINUX)
class EnduranceTest {
  private static final Duration LENGTH =
      Duration.ofSeconds(Long.getLong("colonnade.endurance.seconds", 600));
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final int CLIENTS = 6;
  private static final int HEAP_MIB = 128;

  /** Code, classes, stacks and libraries, which no setting bounds. */
  private static final int JVM_MIB = 200;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Faults faults = new Faults();
  private volatile boolean loading = true;

  @AfterEach
  void stopThreads() {
    loading = false;
    threads.shutdownNow();
  }

  @Test
  void nothingAcknowledgedIsLostAndMemoryStaysFlat() throws Exception {
    ColonnadeNodes nodes =
        ColonnadeNodes.builder()
            .nodes(3)
            .mainClass(CuttableNode.class.getName())
            .jvmOptions("-Xmx" + HEAP_MIB + "m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    try (ProcessCluster cluster = nodes.start();
        Session connected = Session.connect(cluster.contactPoint())) {
      Session session = connected.with(ConsistencyLevel.QUORUM);
      Load.createTables(session);
      List<Load> loads = IntStream.range(0, CLIENTS).mapToObj(i -> new Load(session, i)).toList();
      List<Future<?>> clients = new ArrayList<>();
      loads.forEach(load -> clients.add(threads.submit(() -> load.runWhile(() -> loading))));

      Footprint early = suffer(cluster, () -> {});
      suffer(cluster, cluster::addNode);
      suffer(cluster, cluster::addNode);
      suffer(cluster, () -> decommission(session, cluster.node(4)));
      suffer(cluster, () -> decommission(session, cluster.node(3)));
      Footprint late = suffer(cluster, () -> {});

      loading = false;
      for (Future<?> client : clients) {
        client.get();
      }
      await()
          .atMost(PATIENCE)
          .ignoreExceptionsInstanceOf(ColonnadeException.class)
          .until(() -> membersUp(session) == 3);
      loads.parallelStream().forEach(Load::checkAll);
      report(loads, early, late);
      assertThat(late.heapMib()).isLessThan(early.heapMib() + 16);
      assertThat(late.openFiles()).isLessThan(early.openFiles() + 50);
      assertThat(late.residentMib())
          .isLessThan((CuttableNode.MEMORY_BYTES >> 20) + HEAP_MIB + JVM_MIB);
      assertThat(cluster.nodes())
          .allSatisfy(node -> assertThat(node.log()).doesNotContain("ERROR"));
    }
  }

  /** A sixth of the run, or as long as the change of members takes among the faults. */
  private Footprint suffer(ProcessCluster cluster, Runnable change) throws Exception {
    long start = System.nanoTime();
    Future<?> changed = threads.submit(change);
    while (!changed.isDone() || System.nanoTime() - start < LENGTH.toNanos() / 6) {
      faults.strike(cluster.nodes());
    }
    changed.get();
    Footprint footprint = Footprint.of(cluster.node(0));
    System.out.println(footprint);
    return footprint;
  }

  private static void decommission(Session session, ServerProcess node) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .ignoreExceptionsInstanceOf(ColonnadeException.class)
        .until(
            () -> {
              session.execute("SELECT host_id, address FROM system_views.nodes").stream()
                  .filter(row -> row.getString(1).equals(node.contactPoint()))
                  .forEach(
                      row ->
                          session.execute(
                              "CALL system.decommission(?)", row.get(0, UUID.class).toString()));
              return !node.isRunning();
            });
  }

  private static long membersUp(Session session) {
    return session.execute("SELECT alive FROM system_views.nodes").stream()
        .filter(row -> row.getBoolean(0))
        .count();
  }

  private void report(List<Load> loads, Footprint early, Footprint late) {
    System.out.printf(
        "%d requests succeeded, %d of them writes, and %d failed, through %d kills, %d pauses and %d cuts. From %s to %s.%n",
        loads.stream().mapToLong(load -> load.acknowledged).sum(),
        loads.stream().mapToLong(load -> load.writesAcknowledged).sum(),
        loads.stream().mapToLong(load -> load.failed).sum(),
        faults.kills,
        faults.pauses,
        faults.cuts,
        early,
        late);
  }
}
