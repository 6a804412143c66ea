package io.colonnade.node.internal.cluster;

import static io.colonnade.node.internal.cluster.Changes.createKeyspace;
import static io.colonnade.node.internal.cluster.Changes.createTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.cluster.MetadataCluster.Host;
import io.colonnade.node.internal.cluster.raft.StoredTerm;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.sim.SimNetwork.Faults;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterServiceTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7})
  void aChangeReturnsOnceEveryLiveNodeHasIt(int size) {
    MetadataCluster cluster = new MetadataCluster(size, size);

    cluster.await(cluster.host(size - 1).propose(createKeyspace("shop", 3))).join();

    for (Host host : cluster.hosts) {
      assertThat(host.metadata().schema().keyspace("shop")).isNotNull();
      assertThat(host.metadata().voters()).hasSize(size < 3 ? 1 : Math.min(size, 5));
    }
  }

  @Test
  void nodesThatStartTogetherAllJoin() {
    MetadataCluster cluster = new MetadataCluster(1, 0);
    IntStream.range(0, 6).forEach(i -> cluster.add().launch());

    cluster.simulator.await("all to join", () -> cluster.hosts.stream().allMatch(h -> h.ready));

    assertThat(Duration.ofNanos(cluster.simulator.nowNanos()))
        .as("virtual time, in which no step may wait for a timeout")
        .isLessThan(Duration.ofSeconds(1));
    assertThat(cluster.host(0).metadata().members()).hasSize(6).allMatch(Member::ownsTokens);
  }

  @Test
  void ofTwoNodesThatCreateOneKeyspaceOneIsRefused() {
    MetadataCluster cluster = new MetadataCluster(2, 3);

    var one = cluster.host(1).propose(createKeyspace("shop", 1));
    var other = cluster.host(2).propose(createKeyspace("shop", 2));

    assertThat(List.of(cluster.await(one), cluster.await(other)))
        .filteredOn(CompletableFuture::isCompletedExceptionally)
        .hasSize(1);
  }

  @Test
  void aProposalSentTwiceIsAppliedOnce() {
    MetadataCluster cluster = new MetadataCluster(3, 3);
    cluster.network.setFaults(new Faults(0.05, 0.5, 0.1, 0));

    for (int i = 0; i < 40; i++) {
      assertThat(cluster.await(cluster.host(i % 3).propose(createKeyspace("k" + i, 1))))
          .isCompletedWithValue(true);
    }
  }

  @Test
  void aStoppedNodeIsKnownDownAtOnceAndASilentOneWithinSeconds() {
    MetadataCluster cluster = new MetadataCluster(4, 3);
    Host watcher = cluster.host(0);

    cluster.host(1).kill();
    cluster.isolate(cluster.host(2));
    cluster.simulator.runFor(Duration.ofMillis(10));
    assertThat(watcher.sees(cluster.host(1))).isFalse();
    assertThat(watcher.sees(cluster.host(2))).isTrue();

    cluster.simulator.runFor(Duration.ofSeconds(6));
    assertThat(watcher.sees(cluster.host(2))).isFalse();

    cluster.host(1).start();
    assertThat(watcher.sees(cluster.host(1))).isTrue();
  }

  @Test
  void aNodeThatWasPausedBlamesNobody() {
    MetadataCluster cluster = new MetadataCluster(5, 3);
    StringBuilder changes = new StringBuilder();
    cluster.host(2).service.addLivenessListener((member, alive) -> changes.append(member));

    cluster.host(2).process.pause(Duration.ofSeconds(30));
    cluster.simulator.runFor(Duration.ofSeconds(40));

    assertThat(changes).isEmpty();
  }

  @Test
  void withoutAMajorityANodeStartsFromItsStoredMetadataAndRefusesChanges() {
    MetadataCluster cluster = new MetadataCluster(6, 3);
    cluster.await(cluster.host(0).propose(createKeyspace("shop", 3))).join();
    cluster.hosts.forEach(Host::kill);

    Host alone = cluster.host(1).start();

    assertThat(alone.metadata().schema().keyspace("shop")).isNotNull();
    assertThatThrownBy(cluster.await(alone.propose(createKeyspace("more", 1)))::join)
        .hasMessageContaining("needs 2 of the 3 voting nodes, and 1 can be reached");
    cluster.host(2).start();
    assertThat(cluster.await(alone.propose(createKeyspace("more", 1)))).isCompletedWithValue(true);
  }

  @Test
  void aVoterThatMissedSeveralSnapshotsVotesAgain() {
    MetadataCluster cluster = new MetadataCluster(7, 3);
    cluster.host(2).kill();
    for (int i = 0; i < 300; i++) {
      cluster.await(cluster.host(1).propose(new MetadataChange.PutNote("n", new byte[i]))).join();
    }
    cluster.host(2).start();
    cluster.simulator.runFor(Duration.ofSeconds(5));
    cluster.hosts.forEach(Host::kill);
    cluster.host(2).start();
    cluster.host(1).start();

    cluster.await(cluster.host(2).propose(createKeyspace("shop", 1))).join();

    assertThat(cluster.host(2).metadata().notes().get("n")).hasSize(299);
  }

  @Test
  void aLeaderIsFoundWhenOneVoterHasTheNewerLogAndTheOtherTheHigherTerm() {
    MetadataCluster cluster = new MetadataCluster(15, 3);
    cluster.host(2).kill();
    cluster.await(cluster.host(0).propose(createKeyspace("missed", 1))).join();
    cluster.hosts.forEach(Host::kill);
    StoredTerm.set(cluster.host(2).store, 50);

    cluster.host(1).start();
    cluster.host(2).start();

    assertThat(cluster.await(cluster.host(1).propose(createKeyspace("shop", 1))))
        .isCompletedWithValue(true);
  }

  @Test
  void aVoterRecoversFromAFullDisk() {
    MetadataCluster cluster = new MetadataCluster(8, 3);
    cluster.host(2).store.setFull(true);
    cluster.await(cluster.host(0).propose(createKeyspace("first", 1))).join();
    assertThat(cluster.host(2).metadata().schema().keyspace("first")).isNull();

    cluster.host(2).store.setFull(false);
    cluster.host(1).kill();
    cluster.await(cluster.host(0).propose(createKeyspace("second", 1))).join();

    assertThat(cluster.host(2).metadata().schema().keyspaces()).hasSize(2);
  }

  @Test
  void aWipedNodeCannotReturnUnderItsOldAddress() {
    MetadataCluster cluster = new MetadataCluster(9, 3);
    Host wiped = cluster.host(2);
    UUID oldId = wiped.id();
    wiped.kill();
    wiped.store = new MemoryStore();

    assertThatThrownBy(wiped.start().service.ended()::join)
        .hasMessageContaining("is the address of member " + oldId);

    wiped.replaces = oldId;
    wiped.start();
    cluster.simulator.await("the old one to go", () -> wiped.metadata().hasDeparted(oldId));
    cluster.simulator.await("a vote", () -> wiped.metadata().voters().contains(wiped.id()));
  }

  @Test
  void aWipedFounderIsAStrangerToItsOldCluster() {
    MetadataCluster cluster = new MetadataCluster(10, 3);
    Host founder = cluster.host(0);
    Member old = founder.metadata().member(founder.id());
    founder.kill();
    founder.store = new MemoryStore();

    founder.start();
    cluster.simulator.runFor(Duration.ofSeconds(10));

    assertThat(cluster.host(1).service.isAlive(old)).isFalse();
    assertThat(founder.metadata().members()).hasSize(1);
  }

  @Test
  void aNodeWhoseSeedsAreSilentSaysWhy() {
    MetadataCluster cluster = new MetadataCluster(11, 1);
    cluster.host(0).kill();

    assertThatThrownBy(cluster.add().start().service.ended()::join)
        .hasMessageContaining("no seed answered within 30 s")
        .hasMessageContaining("127.0.0.1:7000  the connection was refused");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aNodeMayComeBackOnAnotherAddressButNotInAnotherRack(int size) {
    MetadataCluster cluster = new MetadataCluster(12, size);
    Host moved = cluster.host(0);
    moved.kill();
    moved.address = new InetSocketAddress("127.0.0.99", 7001);

    moved.start();
    assertThat(cluster.hosts).allMatch(host -> host.sees(moved));

    moved.kill();
    moved.rack = "rack2";
    assertThatThrownBy(moved.start().service.ended()::join)
        .hasMessageContaining("belongs in dc, rack1, but it was started in dc, rack2");
  }

  @Test
  void votersAreReplacedAsNodesLeave() {
    MetadataCluster cluster = new MetadataCluster(13, 7);
    Host last = cluster.host(6);
    cluster.await(last.propose(createKeyspace("shop", 1))).join();
    cluster.await(last.propose(createTable("shop"))).join();

    for (int i = 0; i < 6; i++) {
      Host leaver = cluster.host(i);
      boolean dead = i == 1 || i == 3;
      if (dead) {
        leaver.kill();
        cluster.simulator.runFor(Duration.ofSeconds(1));
      }
      cluster.await(last.takeOut(leaver, dead)).join();
      cluster.simulator.await(i + " to leave", () -> last.metadata().hasDeparted(leaver.id()));
      cluster.simulator.runFor(Duration.ofSeconds(5));
      assertThat(last.metadata().voters()).hasSize(Math.min(5, 6 - i));
      assertThat((dead ? leaver.start() : leaver).service.ended()).isCompleted();
      leaver.kill();
    }

    assertThat(cluster.await(last.propose(createKeyspace("more", 1)))).isCompletedWithValue(true);
  }

  @Test
  void leavingIsRefusedWhereItWouldDoHarm() {
    MetadataCluster cluster = new MetadataCluster(14, 3);
    Host first = cluster.host(0);
    cluster.await(first.propose(createKeyspace("shop", 3))).join();
    cluster.await(first.propose(createTable("shop"))).join();

    assertThatThrownBy(cluster.await(first.takeOut(cluster.host(1), true))::join)
        .hasMessageContaining("it is up");
    assertThatThrownBy(cluster.await(first.takeOut(cluster.host(1), false))::join)
        .hasMessageContaining("keyspace shop has 3 replicas, and only 2 nodes would be left");
  }
}
