package io.colonnade.driver;

import static io.colonnade.driver.Lab.SELECT;
import static io.colonnade.driver.Lab.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.LocalCluster;
import io.colonnade.servers.proxy.Fault;
import io.colonnade.servers.proxy.FaultProxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoutingTest {
  @RegisterExtension final Lab lab = new Lab();

  private static Set<NodeInfo> nodesUsed(Session session, String cql) {
    return IntStream.range(0, 60)
        .mapToObj(key -> session.with(ConsistencyLevel.ONE).execute(cql, key).info().node())
        .collect(Collectors.toSet());
  }

  @Test
  void withOneReplicaEveryKeyedRequestGoesStraightToItsOwner() {
    try (LocalCluster cluster = LocalCluster.start(3);
        Session session = Session.connect(cluster.contactPoint())) {
      session.keyspace("one").createIfAbsent(Replication.factor(1));
      session.execute("CREATE TABLE one.texts (k text PRIMARY KEY)");
      session.execute("CREATE TABLE one.blobs (k blob PRIMARY KEY)");
      session.execute("CREATE TABLE one.pairs (a int, k text, PRIMARY KEY ((a, k)))");
      Random random = new Random(1);
      Map<UUID, Integer> requestsByNode = new HashMap<>();
      for (int i = 0; i < 60; i++) {
        byte[] bytes = new byte[1 + i];
        random.nextBytes(bytes);
        String text = "鍵" + random.nextLong();
        Map<String, Statement> writes =
            Map.of(
                "texts WHERE k = '" + text + "'",
                    Statement.of("INSERT INTO one.texts (k) VALUES (?)", text),
                "blobs WHERE k = 0x" + HexFormat.of().formatHex(bytes),
                    Batch.of(Statement.of("INSERT INTO one.blobs (k) VALUES (?)", bytes)),
                "pairs WHERE a = " + i + " AND k = '" + text + "'",
                    Statement.of("INSERT INTO one.pairs (k, a) VALUES (?, ?)", text, i));
        writes.forEach(
            (row, write) -> {
              UUID coordinator = session.execute(write).info().node().hostId();
              requestsByNode.merge(coordinator, 1, Integer::sum);
              assertThat(cluster.nodes())
                  .filteredOn(node -> !node.stored("SELECT k FROM one." + row).isEmpty())
                  .singleElement()
                  .matches(owner -> owner.hostId().equals(coordinator));
            });
      }
      assertThat(requestsByNode).hasSize(3);
    }
  }

  @Test
  void aBusyReplicaIsAvoided() {
    Session session = lab.session(builder -> builder.eventLoops(1));
    assertThat(nodesUsed(session, SELECT)).hasSize(3);
    lab.proxy.reset();
    CompletableFuture<Void> release = new CompletableFuture<>();
    lab.proxy.once(seen -> seen.runs(SELECT), Fault.holdReply(release));
    CompletableFuture<Result> held = session.executeAsync(SELECT, lab.key);
    eventually(() -> !lab.runsOf(SELECT).isEmpty());

    Set<NodeInfo> used = nodesUsed(session, SELECT);
    release.complete(null);
    assertThat(used).hasSize(2).doesNotContain(held.join().info().node());
  }

  @Test
  void aPolicyOfTheUsersChoosesAmongTheReplicas() {
    Session session =
        lab.session(
            builder ->
                builder.routingPolicy(
                    (replicas, ring) ->
                        replicas.isEmpty() ? ring.nodes() : replicas.subList(2, 3)));
    long token = session.token(Statement.of(SELECT, lab.key)).orElseThrow();

    assertThat(session.execute(SELECT, lab.key).info().node())
        .isEqualTo(session.ring().replicas("lab", token).get(2));
  }

  @Test
  void requestsStayInTheLocalDataCenterAndPreferTheLocalRack() {
    try (LocalCluster cluster =
            LocalCluster.builder()
                .nodes(3)
                .configure(
                    (node, index) -> node.datacenter(index < 2 ? "east" : "west").rack("r" + index))
                .start();
        Session inferred = Session.connect(cluster.node(0).contactPoint());
        Session racked =
            Session.builder()
                .contactPoints(cluster.node(2).contactPoint())
                .localDataCenter("east")
                .localRack("r1")
                .build()) {
      inferred
          .keyspace("two")
          .createIfAbsent(Replication.perDataCenter(Map.of("east", 2, "west", 1)));
      inferred.execute("CREATE TABLE two.t (k int PRIMARY KEY)");
      String select = "SELECT k FROM two.t WHERE k = ?";

      assertThat(nodesUsed(inferred, select))
          .extracting(NodeInfo::rack)
          .containsExactlyInAnyOrder("r0", "r1");
      assertThat(nodesUsed(racked, select)).extracting(NodeInfo::rack).containsExactly("r1");
      assertThatThrownBy(
              () -> Session.connect(cluster.node(0).contactPoint(), cluster.node(2).contactPoint()))
          .hasMessageContainingAll("[east, west]", "localDataCenter");
      assertThatThrownBy(
              () ->
                  Session.builder()
                      .contactPoints(cluster.contactPoint())
                      .localDataCenter("north")
                      .build())
          .hasMessageContainingAll("north", "[east, west]");
    }
  }

  @Test
  void followsNodesThatComeAndGoAndKeyspacesThatOthersCreate() {
    try (LocalCluster cluster = LocalCluster.start(1);
        Session session = Session.connect(cluster.contactPoint())) {
      UUID joined = cluster.addNode().hostId();
      eventually(
          () ->
              session.ring().nodes().stream()
                  .anyMatch(
                      node -> node.hostId().equals(joined) && session.ring().isConnected(node)));

      try (Session other = Session.connect(cluster.node(1).contactPoint())) {
        other.keyspace("elsewhere").createIfAbsent(Replication.factor(1));
      }
      eventually(() -> session.ring().replicas("elsewhere", 0).size() == 1);

      cluster.node(1).stop();
      eventually(
          () -> session.ring().nodes().stream().filter(session.ring()::isConnected).count() == 1);
      cluster.node(1).start();
      eventually(() -> session.ring().nodes().stream().allMatch(session.ring()::isConnected));

      // The contact point itself leaves.
      cluster.node(0).decommission();
      eventually(() -> session.ring().nodes().size() == 1);
      assertThat(
              session.execute("SELECT host_id FROM system.local").first().orElseThrow().getUuid(0))
          .isEqualTo(joined);
    }
  }

  @Test
  void findsTheClusterAgainByNameOnceEveryAddressHasChanged() {
    InetSocketAddress seed = Lab.direct().ring().nodes().get(0).address();
    try (FaultProxy moved = FaultProxy.inFrontOf(Lab.direct().ring().nodes().get(0).toString())) {
      // The name first leads to a dead end and the second contact point serves; then the other way
      // round.
      AtomicReference<FaultProxy> current = new AtomicReference<>(lab.proxy);
      Function<String, List<InetAddress>> names =
          name ->
              name.equals(current.get() == moved ? "new" : "old")
                  ? List.of(InetAddress.getLoopbackAddress())
                  : List.of();
      try (Session session =
          Session.builder()
              .contactPoints(
                  "new:" + moved.translate(seed).getPort(),
                  "old:" + lab.proxy.translate(seed).getPort())
              .hostResolver(names)
              .addressTranslator(node -> current.get().translate(node))
              .build()) {
        Set<UUID> before =
            session.ring().nodes().stream().map(NodeInfo::hostId).collect(Collectors.toSet());

        current.set(moved);
        lab.proxy.close();

        eventually(
            () ->
                moved.openConnections() > 3
                    && session.ring().nodes().stream().allMatch(session.ring()::isConnected));
        assertThat(nodesUsed(session, SELECT))
            .extracting(NodeInfo::hostId)
            .containsExactlyInAnyOrderElementsOf(before);
      }
    }
  }

  @Test
  void everySessionSendsSchemaChangesToTheSameNode() {
    Set<UUID> coordinators = new HashSet<>();
    for (Session session : List.of(lab.session(), Lab.direct())) {
      for (int i = 0; i < 5; i++) {
        coordinators.add(
            session
                .execute("CREATE TABLE IF NOT EXISTS lab.shared (k int PRIMARY KEY)")
                .info()
                .node()
                .hostId());
      }
    }

    assertThat(coordinators).hasSize(1);
  }

  @Test
  void aSchemaChangeReturnsOnlyOnceEveryNodeReportsIt() {
    Session session = lab.session();
    AtomicInteger lies = new AtomicInteger(3);
    InetSocketAddress laggard = Lab.direct().ring().nodes().get(1).address();
    lab.proxy.always(
        seen ->
            seen.runs("SELECT schema_version")
                && seen.node().equals(laggard)
                && lies.getAndDecrement() > 0,
        Fault.rewriteReply(
            reply -> {
              reply.body()[reply.body().length - 1]++;
              return reply;
            }));

    assertThat(session.execute("CREATE TABLE lab.agreed (k int PRIMARY KEY)").info().warnings())
        .isEmpty();
    assertThat(lies).hasValueLessThan(0);
  }
}
