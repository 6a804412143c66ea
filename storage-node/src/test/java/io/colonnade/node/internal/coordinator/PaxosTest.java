package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.coordinator.Errors.assertFails;
import static io.colonnade.node.internal.coordinator.RigNode.set;
import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ANY;
import static io.colonnade.protocol.Consistency.LOCAL_SERIAL;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static io.colonnade.protocol.Consistency.SERIAL;
import static io.colonnade.protocol.error.ErrorCode.INVALID;
import static io.colonnade.protocol.error.ErrorCode.UNAVAILABLE;
import static io.colonnade.protocol.error.ErrorCode.WRITE_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.coordinator.Coordinator.Outcome;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.replica.paxos.Acceptor;
import io.colonnade.node.internal.replica.paxos.PaxosState;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each test steers the messages into one of the known ways for Paxos to go wrong. */
class PaxosTest {
  private final Rig rig = new Rig(1, Rig.NO_HEALING, 3, 3);
  private final Table table = rig.create(Tables.PLAIN);

  @Test
  void theReadRidesOnThePrepareAndTheCommitMeetsTheLevel() {
    assertThat(swap(0, null, 1, ALL).applied()).isTrue();

    assertThat(rig.nodes).allMatch(node -> node.stored(table, 1) == 1);
    assertThat(rig.sent.stream().map(Rig.Message::verb))
        .containsExactly("prepare", "prepare", "accept", "accept", "commit", "commit");
    Outcome second = swap(1, null, 2, QUORUM);
    assertThat(second.applied()).isFalse();
    assertThat(RigNode.valueOf(table, second.current())).isEqualTo(1);
  }

  @Test
  void aValueThatAMinorityAcceptedNeverSurfacesAfterASerialReadMissedIt() {
    leaveAcceptedOnFirstNodeOnly();
    rig.without(0, () -> assertThat(rig.node(1).get(table, 1, SERIAL)).isNull());
    rig.without(2, () -> assertThat(rig.node(0).get(table, 1, SERIAL)).isNull());
  }

  @Test
  void norAfterAConditionFailedWithoutSeeingIt() {
    leaveAcceptedOnFirstNodeOnly();
    rig.without(0, () -> assertThat(swap(1, 1, 2, QUORUM).applied()).isFalse());
    rig.without(2, () -> assertThat(rig.node(0).get(table, 1, SERIAL)).isNull());
  }

  @Test
  void aValueThatAQuorumAcceptedIsFinishedByTheNextRoundEvenAfterLossOfPower() {
    rig.lost =
        message -> message.verb().equals("accept") && (message.isReply() || message.to() == 2);
    assertFails(WRITE_TIMEOUT, () -> swap(0, null, 1, QUORUM));
    rig.lost = message -> false;
    rig.nodes.forEach(RigNode::restart);

    rig.without(0, () -> assertThat(rig.node(2).get(table, 1, SERIAL)).isEqualTo(1));
  }

  @Test
  void noRoundProposesBeforeAQuorumHoldsTheLastCommit() {
    rig.lost = message -> message.verb().equals("commit");
    swap(0, null, 1, ONE);

    rig.without(2, () -> writeAnotherColumn());

    assertThat(rig.node(1).stored(table, 1)).isEqualTo(1);
    rig.without(0, () -> assertThat(rig.node(2).get(table, 1, SERIAL)).isEqualTo(1));
  }

  @Test
  void onceAReplicaMayHaveAcceptedTheOutcomeIsInDoubtAndNeverUnavailable() {
    rig.lost =
        message -> {
          if (message.is("accept", 1)) {
            rig.alter(new TableChange.Fence(table.storageId()));
            rig.node(1).down = true;
            rig.node(2).down = true;
          }
          return false;
        };
    assertThat(assertFails(WRITE_TIMEOUT, () -> swap(0, null, 1, QUORUM)))
        .hasMessageContaining("may have been applied");
    assertFails(UNAVAILABLE, () -> swap(0, null, 1, QUORUM));
  }

  @Test
  void aProposerWhoseUpdateAnotherFinishedAndOverwroteStillReportsItApplied() {
    rig.lost = message -> message.from() == 0 && message.is("accept", 1);
    rig.node(2).process.pause(Duration.ofMillis(500));
    var first = rig.<Outcome>begin(done -> rig.node(0).swap(table, 1, null, 1, QUORUM, done));
    rig.drain();
    rig.lost = message -> false;
    assertThat(swap(1, 1, 2, QUORUM).applied()).isTrue();
    assertThat(first.isDone()).isFalse();

    // The third node now refuses the proposal for its epoch, which makes the proposer look again.
    rig.alter(new TableChange.Fence(table.storageId()));
    rig.simulator.await("its outcome", first::isDone);

    assertThat(first.value.applied()).isTrue();
    assertThat(rig.node(2).get(table, 1, SERIAL)).isEqualTo(2);
  }

  @Test
  void aCommitIsAboveWhatItReadAndAboveTheLastCommitWhateverTheClocks() {
    rig.node(0).write(set(table, 1, 1, Long.MAX_VALUE / 2), ALL);
    rig.node(1).process.setClock(Duration.ofDays(-1), Duration.ofSeconds(1));

    assertThat(swap(0, 1, 3, ALL).applied()).isTrue();
    assertThat(swap(1, 3, 2, ALL).applied()).isTrue();

    assertThat(rig.nodes).allMatch(node -> node.stored(table, 1) == 2);
  }

  @Test
  void contendersAtOneCoordinatorAreServedInOrderAndShareRounds() {
    List<Rig.Pending<Outcome>> chain =
        IntStream.range(0, 100)
            .mapToObj(
                i ->
                    rig.<Outcome>begin(
                        done -> rig.node(0).swap(table, 1, i == 0 ? null : i, i + 1, QUORUM, done)))
            .toList();
    rig.simulator.await("all of them", () -> chain.stream().allMatch(Rig.Pending::isDone));

    assertThat(chain).allMatch(pending -> pending.value.applied());
    assertThat(rig.node(1).get(table, 1, SERIAL)).isEqualTo(100);
    assertThat(rig.count("commit")).isEqualTo(2 * 2);
  }

  @Test
  void stepsThatShareARoundEachSeeWhatTheirCommandWouldRead() {
    Table queue = rig.create(Tables.CLUSTERED);
    IntFunction<Clustering> row = number -> Clustering.of(queue, Tables.bytes(number));
    PartitionBuilder rows = new PartitionBuilder(Tables.key(1));
    IntStream.range(0, 10).forEach(i -> rows.row(row.apply(i)).marker(Stamp.write(1, 0, 0)));
    rig.node(0).write(new Mutation(queue, rows.build()), ALL);
    Slice waiting = Slice.ALL.from(row.apply(0).key());
    ReadCommand head = ReadCommand.of(Tables.key(1), List.of(waiting), 0).withLimits(3, 1);
    Coordinator.Decision moveOut =
        (current, timestamp) -> {
          PartitionBuilder update = new PartitionBuilder(Tables.key(1));
          update.row(current.rows().get(0).clustering()).delete(Stamp.deletion(timestamp, 0));
          update.row(row.apply(-1)).marker(Stamp.write(timestamp, 0, 0));
          return update.build();
        };

    List<Rig.Pending<Outcome>> takers =
        IntStream.range(0, 10)
            .mapToObj(
                i ->
                    rig.<Outcome>begin(
                        done ->
                            rig.node(0)
                                .coordinator()
                                .compareAndSet(queue, head, moveOut, SERIAL, QUORUM, done)))
            .toList();
    rig.simulator.await("all of them", () -> takers.stream().allMatch(Rig.Pending::isDone));

    assertThat(takers.stream().map(taker -> taker.value.current().rows().get(0).clustering()))
        .containsExactlyElementsOf(IntStream.range(0, 10).mapToObj(row).toList());
  }

  @Test
  void aDecisionThatThrowsFailsOnlyItself() {
    var first = rig.<Outcome>begin(done -> rig.node(0).swap(table, 1, null, 1, QUORUM, done));
    Coordinator.Decision broken =
        (current, timestamp) -> {
          throw CqlException.invalid("no");
        };
    var second =
        rig.<Outcome>begin(
            done ->
                rig.node(0)
                    .coordinator()
                    .compareAndSet(table, RigNode.whole(1), broken, SERIAL, QUORUM, done));

    assertThat(swap(0, 1, 2, QUORUM).applied()).isTrue();
    assertThat(first.value.applied()).isTrue();
    assertThat(second.error.code()).isEqualTo(INVALID);
  }

  @Test
  void aCommitLevelThatCannotBeMetIsUnavailableBeforeAnythingIsProposed() {
    rig.node(2).down = true;
    assertFails(UNAVAILABLE, () -> swap(0, null, 1, ALL));
    assertThat(rig.sent).isEmpty();
    assertThat(swap(0, null, 1, ANY).applied()).isTrue();
  }

  @Test
  void supersedingFinishesWhatIsOpenAndLeavesNoUpdateInAnyState() {
    leaveAcceptedOnFirstNodeOnly();
    RigNode node = rig.node(0);
    assertThat(stateOn(node).holdsUpdate()).isTrue();

    rig.<Nothing>call(
        done -> node.coordinators.supersedePaxos(node.loop(), table, Tables.key(1), done));

    assertThat(rig.nodes).noneMatch(each -> stateOn(each).holdsUpdate());
    assertThat(rig.node(1).get(table, 1, SERIAL)).isEqualTo(rig.node(2).get(table, 1, ALL));
  }

  @Test
  void supersedingLosesNothingThatOneDataCenterDecided() {
    var replication = new ReplicationStrategy.NetworkTopology(Map.of("east", 3, "west", 2));
    Rig wide = new Rig(1, Rig.NO_HEALING, replication, "east", "east", "east", "west", "west");
    Table spread = wide.create(Tables.PLAIN);
    wide.lost = message -> message.is("accept", 2) || message.verb().equals("commit");
    Coordinator.Decision insert = (current, timestamp) -> set(spread, 1, 7, timestamp).update();
    Coordinator east = wide.node(0).coordinator();
    wide.<Outcome>call(
        done -> east.compareAndSet(spread, RigNode.whole(1), insert, LOCAL_SERIAL, ONE, done));
    wide.drain();

    // The other three are a majority of all replicas, and none of them has heard of the value.
    wide.lost = message -> message.is("prepare", 0) || message.is("prepare", 1);
    RigNode west = wide.node(3);
    var superseding =
        wide.<Nothing>begin(
            done -> west.coordinators.supersedePaxos(west.loop(), spread, Tables.key(1), done));
    wide.simulator.await("an outcome", superseding::isDone);
    wide.lost = message -> false;

    wide.without(0, () -> assertThat(wide.node(1).get(spread, 1, LOCAL_SERIAL)).isEqualTo(7));
  }

  @Test
  void aSoleReplicaDecidesInOneCommitWithNoMessages() {
    Rig alone = new Rig(1, Rig.NO_HEALING, 1, 1);
    Table own = alone.create(Tables.PLAIN);
    var racers =
        IntStream.range(0, 10)
            .mapToObj(
                i -> alone.<Outcome>begin(done -> alone.node(0).swap(own, 1, null, i, ONE, done)))
            .toList();
    alone.drain();

    assertThat(racers).filteredOn(pending -> pending.value.applied()).hasSize(1);
    assertThat(alone.node(0).replica.writer().dataCommits()).isEqualTo(1);
    assertThat(alone.sent).isEmpty();
  }

  private void leaveAcceptedOnFirstNodeOnly() {
    rig.lost = message -> message.verb().equals("accept");
    assertFails(WRITE_TIMEOUT, () -> swap(0, null, 1, QUORUM));
    rig.lost = message -> false;
  }

  private void writeAnotherColumn() {
    Coordinator.Decision decision =
        (current, timestamp) -> {
          PartitionBuilder update = new PartitionBuilder(Tables.key(1));
          update
              .row(Clustering.EMPTY)
              .put(table.column("b"), new byte[1], Stamp.write(timestamp, 0, 0));
          return update.build();
        };
    rig.<Outcome>call(
        done ->
            rig.node(0)
                .coordinator()
                .compareAndSet(table, RigNode.whole(1), decision, SERIAL, ONE, done));
  }

  private Outcome swap(int node, Integer expected, int value, Consistency level) {
    return rig.call(done -> rig.node(node).swap(table, 1, expected, value, level, done));
  }

  private PaxosState stateOn(RigNode node) {
    return Acceptor.stateAt(node.store, new Keys(table.storageId(), Tables.key(1)).head());
  }
}
