package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.coordinator.Errors.assertFails;
import static io.colonnade.node.internal.coordinator.RigNode.set;
import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static io.colonnade.protocol.error.ErrorCode.READ_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.coordinator.Tally.Event;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableChange;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReadRepairTest {
  private final Rig rig = new Rig(1, new CoordinatorSettings(Duration.ofSeconds(2), 0, true), 3, 3);
  private final Table table = rig.create(Tables.PLAIN);
  private final RigNode first = rig.node(0);
  private final RigNode stale = rig.node(2);

  @Test
  void aQuorumReadMendsBeforeItAnswers() {
    rig.without(2, () -> first.write(set(table, 1, 7, 1), QUORUM));

    assertThat(stale.get(table, 1, QUORUM)).isEqualTo(7);

    stale.restart();
    assertThat(stale.stored(table, 1)).isEqualTo(7);
  }

  @Test
  void aMissedDeletionIsMendedToo() {
    first.write(set(table, 1, 7, 1), ALL);
    var deletion = new PartitionBuilder(Tables.key(1)).delete(Stamp.deletion(1, 0)).build();
    rig.without(2, () -> first.write(new Mutation(table, deletion), QUORUM));

    assertThat(stale.get(table, 1, QUORUM)).isNull();
    assertThat(stale.stored(table, 1)).isNull();
  }

  @Test
  void aValueIsNotShownUnlessAQuorumComesToHoldIt() {
    first.plant(set(table, 1, 7, 1));
    rig.lost = message -> message.verb().equals("write");
    assertFails(READ_TIMEOUT, () -> first.get(table, 1, QUORUM));

    rig.lost = message -> false;
    assertThat(first.get(table, 1, QUORUM)).isEqualTo(7);
    rig.without(0, () -> assertThat(stale.get(table, 1, QUORUM)).isEqualTo(7));
  }

  @Test
  void aRepairThatAFenceRefusesIsReadAgainAndNotResent() {
    first.plant(set(table, 1, 7, 1));
    stale.down = true;
    rig.lost =
        message -> {
          if (message.is("write", 1) && rig.count("write") == 1) {
            rig.alter(new TableChange.Fence(table.storageId()));
          }
          return false;
        };

    assertThat(first.get(table, 1, QUORUM)).isEqualTo(7);

    assertThat(rig.sent.stream().map(Rig.Message::verb))
        .containsExactly("digest", "read", "write", "digest", "read", "write");
  }

  @Test
  void replicasThatAgreeCostOneDigest() {
    first.write(set(table, 1, 7, 1), ALL);
    rig.sent.clear();
    assertThat(first.get(table, 1, QUORUM)).isEqualTo(7);
    assertThat(rig.sent.stream().map(Rig.Message::verb)).containsExactly("digest");
  }

  @Test
  void aSlowReplicaNeitherStallsAQuorumReadNorIsAskedNext() {
    first.write(set(table, 1, 7, 1), ALL);
    rig.sent.clear();
    first.get(table, 1, QUORUM);
    int slow = rig.sent.get(0).to();
    rig.node(slow).process.pause(Duration.ofMinutes(1));
    long start = rig.simulator.nowNanos();

    assertThat(first.get(table, 1, QUORUM)).isEqualTo(7);
    rig.sent.clear();
    assertThat(first.get(table, 1, QUORUM)).isEqualTo(7);

    assertThat(Duration.ofNanos(rig.simulator.nowNanos() - start))
        .isLessThan(Duration.ofMillis(100));
    assertThat(rig.sent).noneMatch(message -> message.to() == slow);
  }

  @Test
  void aReadAtOneMendsAReplicaThatDidNotServeIt() {
    rig.without(2, () -> first.write(set(table, 1, 7, 1), QUORUM));
    rig.sent.clear();

    assertThat(first.get(table, 1, ONE)).isEqualTo(7);
    assertThat(rig.sent).isEmpty();
    assertThat(stale.stored(table, 1)).isNull();

    rig.simulator.await("the repair", () -> stale.stored(table, 1) != null);
  }

  @Test
  void aReadAtOneMendsTheStaleReplicaThatServedIt() {
    rig.without(2, () -> first.write(set(table, 1, 7, 1), QUORUM));
    assertThat(stale.get(table, 1, ONE)).isNull();
    rig.simulator.await("the repair", () -> stale.stored(table, 1) != null);
  }

  @Test
  void checksAfterOneAreCoalescedBatchedAndDroppedUnderLoad() {
    Tally tally = first.coordinators.tally();
    readAtOnce(1000, 10);
    assertThat(tally.count(Event.BACKGROUND_CHECK)).isEqualTo(10);
    assertThat(rig.count("digests")).isEqualTo(3);

    readAtOnce(6000, 6000);
    assertThat(tally.count(Event.BACKGROUND_CHECK_DROPPED)).isPositive();
    assertThat(tally.count(Event.BACKGROUND_CHECK) + tally.count(Event.BACKGROUND_CHECK_DROPPED))
        .isEqualTo(6010);
    assertThat(tally.count(Event.READ_REPAIR)).isZero();
  }

  private void readAtOnce(int reads, int keys) {
    for (int i = 0; i < reads; i++) {
      first.coordinator().read(table, RigNode.whole(i % keys), ONE, new Rig.Pending<ReadResult>());
    }
    rig.simulator.runFor(Duration.ofSeconds(10));
  }
}
