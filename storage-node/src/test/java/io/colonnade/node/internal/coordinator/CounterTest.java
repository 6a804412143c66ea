package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.data.Tables.bytes;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CounterTest {
  private static final Stamp WRITE = Stamp.write(1, 0, 0);
  private static final Stamp DELETION = Stamp.deletion(1, 0);
  private static final int TOTAL = -1;

  private final Rig rig = new Rig(1, Rig.NO_HEALING, 3, 3);
  private final Table table = rig.create(Tables.COUNTERS);

  @Test
  void additionsThatRaceThroughEveryNodeAllCountExactlyOnce() {
    List<Rig.Pending<Nothing>> all = new ArrayList<>();
    for (int i = 0; i < 900; i++) {
      Coordinator via = rig.node(i % 3).coordinator();
      all.add(rig.begin(done -> via.count(List.of(add(1, 1)), ONE, done)));
      rig.simulator.runFor(Duration.ofMillis(1));
    }
    rig.simulator.await("all of them", () -> all.stream().allMatch(Rig.Pending::isDone));
    count(add(1, 0));

    assertThat(all).allSatisfy(pending -> assertThat(pending.error).isNull());
    assertThat(totals()).isEqualTo(Map.of(1, 900L));
    assertThat(rig.node(0).coordinators.tally().count(Tally.Event.CONTENTION)).isPositive();
  }

  @Test
  void aBatchAddsUpInOrderAndWrapsAsALongDoes() {
    count(add(1, 5), add(TOTAL, 2), add(1, -7), add(2, Long.MAX_VALUE));
    count(add(TOTAL, 3), add(2, 1));
    assertThat(totals()).isEqualTo(Map.of(TOTAL, 5L, 1, -2L, 2, Long.MIN_VALUE));
  }

  @Test
  void aDeletedCounterStartsAgainFromZero() {
    count(add(TOTAL, 1), add(1, 1), add(2, 1), add(3, 1), add(4, 1));
    count(
        add(1, 10),
        change(p -> p.row(row(1)).delete(table.column("n"), DELETION)),
        change(p -> p.row(row(2)).delete(DELETION)),
        add(2, 20),
        add(3, 30),
        change(p -> p.delete(Slice.row(row(3)), DELETION)));
    assertThat(totals()).isEqualTo(Map.of(TOTAL, 1L, 2, 20L, 4, 1L));

    count(add(4, 1), change(p -> p.delete(DELETION)));
    count(add(TOTAL, 7));
    assertThat(totals()).isEqualTo(Map.of(TOTAL, 7L));
  }

  private void count(Mutation... changes) {
    rig.<Nothing>call(done -> rig.node(0).coordinator().count(List.of(changes), QUORUM, done));
  }

  private Mutation add(int row, long delta) {
    byte[] value = Longs.toByteArray(delta);
    return row == TOTAL
        ? change(p -> p.staticRow().put(table.column("total"), value, WRITE))
        : change(p -> p.row(row(row)).put(table.column("n"), value, WRITE));
  }

  private Mutation change(Consumer<PartitionBuilder> changes) {
    PartitionBuilder update = new PartitionBuilder(Tables.key(1));
    changes.accept(update);
    return new Mutation(table, update.build());
  }

  private Clustering row(int number) {
    return Clustering.of(table, bytes(number));
  }

  private Map<Integer, Long> totals() {
    Partition live = rig.node(1).read(table, RigNode.whole(1), QUORUM).partitions().get(0);
    Map<Integer, Long> totals = new TreeMap<>();
    live.staticRow().cells().forEach(cell -> totals.put(TOTAL, Longs.fromByteArray(cell.value())));
    for (Row row : live.rows()) {
      int number = Tables.number(row.clustering().values(table)[0]);
      totals.put(number, Longs.fromByteArray(row.cell(table.column("n")).value()));
    }
    return totals;
  }
}
