package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.coordinator.Errors.assertFails;
import static io.colonnade.node.internal.coordinator.RigNode.set;
import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ANY;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static io.colonnade.protocol.error.ErrorCode.UNAVAILABLE;
import static io.colonnade.protocol.error.ErrorCode.WRITE_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.WriteType;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Hints and logged batches. */
class BacklogTest {
  private Rig rig = new Rig(1, Rig.WITH_HINTS, 3, 3);
  private Table table = rig.create(Tables.PLAIN);

  @Test
  void hintsOutliveTheirCoordinatorsPowerAndAreThenRemoved() {
    rig.without(2, () -> rig.node(0).write(writes(300), WriteType.UNLOGGED_BATCH, QUORUM));
    long stored = rig.node(0).coordinators.hintBytes();
    rig.node(0).restart();
    assertThat(rig.node(0).coordinators.hintBytes()).isPositive().isEqualTo(stored);

    awaitNoHints();

    assertThat(IntStream.range(0, 300)).allMatch(key -> rig.node(2).stored(table, key) != null);
    rig.node(0).restart();
    assertThat(rig.node(0).coordinators.hintBytes()).isZero();
  }

  @Test
  void aReplicaThatIsSilentButNotKnownDeadGetsAHint() {
    rig.lost = message -> message.to() == 2;
    rig.node(0).write(set(table, 1, 7, 1), QUORUM);
    rig.simulator.runFor(Duration.ofSeconds(10));

    rig.lost = message -> false;
    awaitNoHints();
    assertThat(rig.node(2).stored(table, 1)).isEqualTo(7);
  }

  @Test
  void hintsStopAtTheirBoundAndWritesGoOn() {
    use(new Rig(1, new CoordinatorSettings(Duration.ofSeconds(2), 1000, false), 3, 3));
    rig.without(2, () -> rig.node(0).write(writes(100), WriteType.UNLOGGED_BATCH, QUORUM));

    assertThat(rig.node(0).coordinators.hintBytes()).isBetween(900L, 1000L);
    assertThat(rig.node(0).coordinators.tally().count(Tally.Event.HINT_DROPPED)).isGreaterThan(80);
  }

  @Test
  void anyIsAcknowledgedOnceItsHintIsSynced() {
    use(new Rig(1, Rig.WITH_HINTS, 2, 1));
    int key = keyOwnedBy(1);
    rig.node(1).down = true;
    assertFails(UNAVAILABLE, () -> rig.node(0).write(set(table, key, 7, 1), ONE));
    rig.node(0).store.setFull(true);
    assertFails(WRITE_TIMEOUT, () -> rig.node(0).write(set(table, key, 7, 1), ANY));
    rig.node(0).store.setFull(false);

    rig.node(0).write(set(table, key, 7, 1), ANY);
    rig.node(0).restart();
    rig.node(1).down = false;

    awaitNoHints();
    assertThat(rig.node(1).stored(table, key)).isEqualTo(7);
  }

  @Test
  void aHintNeverReachesATableTruncatedSince() {
    rig.without(2, () -> rig.node(0).write(set(table, 1, 7, 1), QUORUM));
    rig.alter(new TableChange.Truncate("ks", table.name()));
    awaitNoHints();
    assertThat(rig.node(0).get(table, 1, ALL)).isNull();
  }

  @Test
  void aNodeIsNotSettledWhileAnOlderWriteIsInFlightOrHinted() {
    rig.lost = message -> message.to() == 2;
    rig.node(0).write(set(table, 1, 7, 1), QUORUM);
    assertThat(isSettled()).as("at its own epoch").isTrue();
    rig.alter(new TableChange.Fence(table.storageId()));
    for (int i = 0; i < 400; i++) {
      assertThat(isSettled()).isFalse();
      rig.simulator.runFor(Duration.ofMillis(10));
    }

    rig.lost = message -> false;
    awaitNoHints();
    assertThat(isSettled()).isTrue();
  }

  @Test
  void anotherNodeFinishesALoggedBatchWhoseCoordinatorDied() {
    rig.lost = message -> message.verb().equals("write") && rig.count("write") > 2;
    rig.<Nothing>begin(
        done -> rig.node(0).coordinator().write(writes(5), WriteType.BATCH, QUORUM, done));
    rig.drain();
    rig.node(0).process.kill();
    rig.node(0).down = true;
    assertThat(rig.node(1).stored(table, 0)).isNotNull();
    assertThat(rig.node(1).stored(table, 4)).isNull();

    rig.lost = message -> false;
    rig.simulator.await(
        "the whole batch",
        () -> IntStream.range(0, 5).allMatch(key -> rig.node(1).stored(table, key) != null));
  }

  @Test
  void nothingOfABatchIsWrittenBeforeItIsLoggedTwice() {
    rig.lost = message -> message.verb().equals("log batch");
    var error =
        assertFails(WRITE_TIMEOUT, () -> rig.node(0).write(writes(5), WriteType.BATCH, ONE));

    assertThat(((ErrorDetail.WriteTimeout) error.detail()).writeType())
        .isEqualTo(WriteType.BATCH_LOG);
    assertThat(rig.count("write")).isZero();
  }

  @Test
  void aFinishedBatchIsNotWrittenAgain() {
    rig.node(0).write(writes(5), WriteType.BATCH, ALL);
    rig.simulator.runFor(Duration.ofSeconds(20));
    assertThat(rig.count("write")).isEqualTo(5 * 2);
  }

  @Test
  void aBatchWithOneUnavailablePartitionWritesNone() {
    use(new Rig(1, Rig.WITH_HINTS, 2, 1));
    List<Mutation> both = List.of(set(table, keyOwnedBy(0), 1, 1), set(table, keyOwnedBy(1), 1, 1));
    rig.without(
        1, () -> assertFails(UNAVAILABLE, () -> rig.node(0).write(both, WriteType.BATCH, ONE)));
    rig.simulator.runFor(Duration.ofSeconds(20));
    assertThat(rig.node(0).stored(table, keyOwnedBy(0))).isNull();
  }

  private void use(Rig other) {
    rig = other;
    table = other.create(Tables.PLAIN);
  }

  private List<Mutation> writes(int count) {
    return IntStream.range(0, count).mapToObj(key -> set(table, key, key, 1)).toList();
  }

  private int keyOwnedBy(int node) {
    var placement = rig.metadata.placement("ks");
    return IntStream.range(0, 1000)
        .filter(
            key -> placement.replicas(Tables.key(key).token()).contains(rig.node(node).selfId()))
        .findFirst()
        .orElseThrow();
  }

  private void awaitNoHints() {
    assertThat(rig.node(0).coordinators.hintBytes()).isPositive();
    rig.simulator.await("the hints", () -> rig.node(0).coordinators.hintBytes() == 0);
  }

  private boolean isSettled() {
    RigNode node = rig.node(0);
    return rig.<Boolean>call(
        done -> node.coordinators.settled(node.loop(), rig.metadata.epoch(), done));
  }
}
