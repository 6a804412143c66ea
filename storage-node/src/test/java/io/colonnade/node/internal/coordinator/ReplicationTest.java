package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.coordinator.Errors.assertFails;
import static io.colonnade.node.internal.coordinator.RigNode.set;
import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ANY;
import static io.colonnade.protocol.Consistency.EACH_QUORUM;
import static io.colonnade.protocol.Consistency.LOCAL_ONE;
import static io.colonnade.protocol.Consistency.LOCAL_QUORUM;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static io.colonnade.protocol.Consistency.SERIAL;
import static io.colonnade.protocol.error.ErrorCode.INVALID;
import static io.colonnade.protocol.error.ErrorCode.OVERLOADED;
import static io.colonnade.protocol.error.ErrorCode.UNAVAILABLE;
import static io.colonnade.protocol.error.ErrorCode.WRITE_FAILURE;
import static io.colonnade.protocol.error.ErrorCode.WRITE_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Alteration;
import io.colonnade.node.internal.schema.KeyspaceChange;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.WriteType;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicationTest {
  private final Rig rig = new Rig(1, Rig.NO_HEALING, 3, 3);
  private final Table table = rig.create(Tables.PLAIN);
  private final RigNode first = rig.node(0);

  @ParameterizedTest
  @CsvSource({
    "ONE,1",
    "LOCAL_ONE,1",
    "TWO,2",
    "THREE,3",
    "QUORUM,2",
    "LOCAL_QUORUM,2",
    "EACH_QUORUM,2",
    "ALL,3"
  })
  void aLevelIsAcknowledgedOnceThatManyReplicasHaveSynced(Consistency level, int needed) {
    rig.lost = message -> message.to() >= needed;
    first.write(set(table, 1, 7, 1), level);
    rig.nodes.forEach(RigNode::restart);
    assertThat(rig.nodes.subList(0, needed)).allMatch(node -> node.stored(table, 1) == 7);
    assertThat(first.get(table, 1, level)).isEqualTo(7);

    if (needed > 1) {
      rig.lost = message -> message.to() >= needed - 1;
      assertThat(assertFails(WRITE_TIMEOUT, () -> first.write(set(table, 1, 8, 2), level)).detail())
          .isEqualTo(new ErrorDetail.WriteTimeout(level, needed - 1, needed, WriteType.SIMPLE, 0));
    }
  }

  @Test
  void tooFewLiveReplicasIsUnavailableAtOnceWithNothingSent() {
    rig.node(2).down = true;
    CqlException error = assertFails(UNAVAILABLE, () -> first.write(set(table, 1, 7, 1), ALL));
    assertFails(UNAVAILABLE, () -> first.get(table, 1, ALL));

    assertThat(error.detail()).isEqualTo(new ErrorDetail.Unavailable(ALL, 3, 2));
    assertThat(error).hasMessageContaining("127.0.0.3:7000  down");
    assertThat(rig.simulator.nowNanos()).isZero();
    assertThat(rig.sent).isEmpty();
  }

  @Test
  void localLevelsCountOnlyTheirDataCenterAndEachQuorumCountsEvery() {
    var twoEach = new ReplicationStrategy.NetworkTopology(Map.of("east", 2, "west", 2));
    Rig wide = new Rig(1, Rig.NO_HEALING, twoEach, "east", "east", "west", "west");
    Table spread = wide.create(Tables.PLAIN);
    Mutation write = set(spread, 1, 7, 1);

    wide.node(3).down = true;
    wide.node(0).write(write, LOCAL_QUORUM);
    wide.node(0).write(write, QUORUM);
    assertThat(wide.node(2).stored(spread, 1)).isEqualTo(7);
    assertFails(UNAVAILABLE, () -> wide.node(0).write(write, EACH_QUORUM));
    assertFails(UNAVAILABLE, () -> wide.node(2).get(spread, 1, LOCAL_QUORUM));

    wide.node(0).store.setFull(true);
    wide.lost = message -> message.to() == 1;
    assertFails(WRITE_FAILURE, () -> wide.node(0).write(set(spread, 1, 8, 2), LOCAL_ONE));
    wide.node(0).write(set(spread, 1, 8, 2), ONE);
  }

  @Test
  void aPendingReplicaTakesWritesRaisesTheCountAndNeverStandsInForOneWithTheData() {
    Rig small = new Rig(1, Rig.NO_HEALING, 2, 1);
    Table moving = small.create(Tables.PLAIN);
    small.node(0).write(set(moving, 1, 7, 1), ONE);
    RigNode owner = small.node(small.node(0).stored(moving, 1) != null ? 0 : 1);
    RigNode newcomer = small.node(1 - owner.index);
    small.alter(new KeyspaceChange.Alter("ks", false, new ReplicationStrategy.Simple(2), null));

    assertThat(newcomer.get(moving, 1, ONE)).isEqualTo(7);
    small.without(owner.index, () -> assertFails(UNAVAILABLE, () -> newcomer.get(moving, 1, ONE)));
    small.without(
        newcomer.index,
        () -> assertFails(UNAVAILABLE, () -> owner.write(set(moving, 1, 8, 2), QUORUM)));
    owner.write(set(moving, 1, 9, 3), QUORUM);
    assertThat(newcomer.stored(moving, 1)).isEqualTo(9);
  }

  @Test
  void aCoordinatorOnAnOldRingIsRefusedAndPlansAgain() {
    Rig small = new Rig(1, Rig.NO_HEALING, 2, 3);
    Table moving = small.create(Tables.PLAIN);
    small.node(0).lagging = true;
    RigNode joiner = small.join("dc1");
    small.apply(new MetadataChange.Fetched(joiner.selfId(), small.metadata.topologyEpoch()));

    small.node(0).write(set(moving, 1, 7, 1), QUORUM);
    small.drain();

    assertThat(joiner.stored(moving, 1)).isEqualTo(7);
  }

  @Test
  void aWriteThatWasSentOnceIsNeverCalledUnavailable() {
    first.lagging = true;
    rig.alter(new TableChange.Fence(table.storageId()));
    rig.lost =
        message -> {
          rig.node(2).down |= message.isReply();
          return false;
        };

    assertThat(assertFails(WRITE_TIMEOUT, () -> first.write(set(table, 1, 7, 1), ALL)))
        .hasMessageContainingAll("may have been applied", "127.0.0.3:7000  down");
  }

  @Test
  void aFullDiskFailsWritesByNameKeepsServingReadsAndRecovers() {
    first.write(set(table, 1, 7, 1), ALL);
    rig.node(1).store.setFull(true);

    CqlException error = assertFails(WRITE_FAILURE, () -> first.write(set(table, 2, 8, 1), ALL));
    assertThat(error).hasMessageContaining("127.0.0.2:7000  The disk is full.");
    assertThat(rig.node(1).get(table, 1, ALL)).isEqualTo(7);
    rig.node(1).write(set(table, 3, 9, 1), QUORUM);

    rig.node(1).store.setFull(false);
    first.write(set(table, 2, 8, 1), ALL);
  }

  @Test
  void aWriteThatEveryReplicaRefusesIsOverloadedAndNeverApplied() {
    Rig busy = new Rig(1, Rig.WITH_HINTS, 2, 2);
    Table target = busy.create(Tables.PLAIN);
    Callback<Boolean> ignored = Callback.of(done -> {}, error -> {});
    busy.node(1).down = true;
    busy.node(0).replica.writer().submit(busy.node(0).loop(), 1 << 30, unused -> true, ignored);

    assertFails(OVERLOADED, () -> busy.node(0).write(set(target, 1, 7, 1), ONE));

    busy.node(1).down = false;
    busy.simulator.runFor(Duration.ofSeconds(5));
    assertThat(busy.node(0).get(target, 1, ALL)).isNull();
  }

  @Test
  void aBatchOfMorePartitionsThanTheQueueHoldsDoesNotOverloadItsOwnReplica() {
    Rig alone = new Rig(1, Rig.NO_HEALING, 1, 1);
    Table target = alone.create(Tables.PLAIN);
    List<Mutation> many = IntStream.range(0, 20_000).mapToObj(i -> set(target, i, i, 1)).toList();

    alone.node(0).write(many, WriteType.UNLOGGED_BATCH, ONE);

    assertThat(alone.node(0).stored(target, 19_999)).isEqualTo(19_999);
  }

  @Test
  void levelsThatDoNotSuitAreInvalid() {
    assertFails(INVALID, () -> first.write(set(table, 1, 7, 1), SERIAL));
    assertFails(INVALID, () -> first.get(table, 1, ANY));
    assertFails(
        INVALID, () -> rig.<Nothing>call(done -> first.coordinator().count(List.of(), ANY, done)));
  }

  @Test
  void aDroppedColumnNoLongerKeepsItsRowAlive() {
    first.write(set(table, 1, 7, 1), ALL);
    rig.alter(
        new TableChange.Alter(
            "ks", table.name(), false, new Alteration.DropColumns(List.of("a"), false, 0)));
    assertThat(first.read(table, RigNode.whole(1), ALL).partitions()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"10", "1500"})
  void theDataOfTruncatedAndDroppedTablesIsRemovedAndNoOther(int keys) {
    Table kept = rig.create(Tables.PLAIN);
    first.write(set(kept, 1, 5, 1), ALL);
    first.write(
        IntStream.range(0, keys).mapToObj(i -> set(table, i, i, 1)).toList(), WriteType.BATCH, ALL);

    rig.alter(new TableChange.Truncate("ks", table.name()));
    first.write(set(table, 2, 9, 0), ALL);
    assertThat(first.get(table, 1, ALL)).isNull();
    assertThat(first.get(table, 2, ALL)).isEqualTo(9);

    rig.alter(new TableChange.Drop("ks", table.name(), false));
    first.restart();
    assertFails(INVALID, () -> first.get(table, 2, ALL));
    rig.simulator.await("the data to go", () -> rig.nodes.stream().allMatch(n -> entries(n) == 1));
    assertThat(first.get(kept, 1, ALL)).isEqualTo(5);
  }

  private static int entries(RigNode node) {
    int count = 0;
    try (Cursor cursor = node.store.cursor(Space.DATA)) {
      for (boolean found = cursor.seek(new byte[0]); found; found = cursor.next()) {
        count++;
      }
    }
    return count;
  }
}
