package io.colonnade.node.internal.cluster;

import static io.colonnade.node.internal.cluster.Changes.alterKeyspace;
import static io.colonnade.node.internal.cluster.Changes.createKeyspace;
import static io.colonnade.node.internal.cluster.Changes.createTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.cluster.Member.State;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Nodes 1, 2 and 3 have the tokens 100, 200 and 300, and keyspace {@code shop} has two replicas.
 */
class TransitionTest {
  private ClusterMetadata metadata = ClusterMetadata.founded(id(0), joiner(1, 100));

  @BeforeEach
  void threeNodesAndATable() {
    join(2, 200);
    join(3, 300);
    apply(createKeyspace("shop", 2));
    apply(createTable("shop"));
  }

  @Test
  void aJoiningNodeIsAmongTheNextReplicasUntilItHasFetched() {
    join(4, 150);

    assertThat(ids(at(120).current().members())).containsExactly(id(2), id(3));
    assertThat(ids(at(120).next().members())).containsExactly(id(4), id(2));
    assertThat(ids(at(120).all())).containsExactly(id(2), id(3), id(4));
    assertThat(at(170).next()).isNull();
    assertThat(metadata.fetching()).containsExactly(id(4));

    apply(new MetadataChange.Fetched(id(4), metadata.topologyEpoch()));

    assertThat(ids(at(120).all())).containsExactly(id(4), id(2));
    assertThat(metadata.member(id(4)).state()).isEqualTo(State.NORMAL);
  }

  @Test
  void aSecondChangeGivesTheMoveANewTargetAndVoidsWhatWasFetched() {
    join(4, 150);
    long first = metadata.topologyEpoch();
    join(5, 250);

    apply(new MetadataChange.Fetched(id(4), first));

    assertThat(metadata.fetching()).containsExactly(id(4), id(5));
  }

  @Test
  void removingAJoiningNodeCallsItsMoveOff() {
    join(4, 150);

    apply(new MetadataChange.Leave(id(4), true, Map.of(), metadata.topologyEpoch()));

    assertThat(metadata.isMoving()).isFalse();
    assertThat(ids(at(120).all())).containsExactly(id(2), id(3));
  }

  @Test
  void aDecommissionedNodeStaysUntilItHasDeliveredItsHints() {
    apply(new MetadataChange.Leave(id(2), false, Map.of(), metadata.topologyEpoch()));
    for (UUID fetcher : metadata.fetching()) {
      apply(new MetadataChange.Fetched(fetcher, metadata.topologyEpoch()));
    }
    MetadataChange outOfRaft = new MetadataChange.RecordVoters(List.of(id(1)), List.of());

    apply(outOfRaft);
    assertThat(metadata.member(id(2)).state()).isEqualTo(State.DRAINING);
    apply(new MetadataChange.Drained(id(2)));
    apply(outOfRaft);

    assertThat(metadata.hasDeparted(id(2))).isTrue();
  }

  @Test
  void aDeadNodeIsNoSource() {
    apply(new MetadataChange.Leave(id(2), true, Map.of(), metadata.topologyEpoch()));

    assertThat(metadata.transfers(metadata.member(id(1))))
        .singleElement()
        .satisfies(transfer -> assertThat(ids(transfer.sources())).containsExactly(id(3)));
  }

  @Test
  void whenReplicationShrinksTheReplicasThatStayFetchFromThoseThatGo() {
    apply(alterKeyspace("shop", new ReplicationStrategy.Simple(1)));

    assertThat(metadata.fetching()).containsExactly(id(1), id(2), id(3));
  }

  @Test
  void onlyAChangeOfItsTableOrItsReplicasMakesARequestStale() {
    Table table = metadata.schema().requireTable("shop", "t");
    long planned = metadata.epoch();
    apply(createKeyspace("other", 1));
    apply(createTable("other"));
    apply(alterKeyspace("other", new ReplicationStrategy.Simple(3)));
    assertThat(metadata.isStale(table, planned)).isFalse();

    join(4, 150);

    assertThat(metadata.isStale(table, planned)).isTrue();
    assertThat(metadata.isStale(table, metadata.epoch())).isFalse();
  }

  @Test
  void aChangeThatLeavesDataWithNoReplicaIsRefused() {
    MetadataChange nowhere =
        alterKeyspace("shop", new ReplicationStrategy.NetworkTopology(Map.of("dc", 0)));

    assertThatThrownBy(() -> apply(nowhere)).hasMessageContaining("shop with no replica");
  }

  @Test
  void metadataInTheMiddleOfAMoveSurvivesItsEncoding() {
    join(4, 150);
    apply(alterKeyspace("shop", new ReplicationStrategy.NetworkTopology(Map.of("dc", 3))));

    ClusterMetadata copy = ClusterMetadata.CODEC.fromBytes(ClusterMetadata.CODEC.toBytes(metadata));

    assertThat(copy.placement("shop").ranges()).isEqualTo(metadata.placement("shop").ranges());
    assertThat(copy.fetching()).isEqualTo(metadata.fetching());
  }

  private Replicas at(long token) {
    return metadata.placement("shop").replicas(token);
  }

  private void join(int number, long token) {
    apply(new MetadataChange.Join(joiner(number, token), null, metadata.topologyEpoch()));
  }

  private void apply(MetadataChange change) {
    metadata = metadata.apply(change, metadata.epoch() + 1);
  }

  private static Member joiner(int number, long token) {
    InetSocketAddress at = new InetSocketAddress(InetAddress.getLoopbackAddress(), number);
    return new Member(id(number), at, at, "dc", "rack", State.JOINING, List.of(), List.of(token));
  }

  private static List<UUID> ids(List<Member> members) {
    return members.stream().map(Member::hostId).toList();
  }

  private static UUID id(int number) {
    return new UUID(0, number);
  }
}
