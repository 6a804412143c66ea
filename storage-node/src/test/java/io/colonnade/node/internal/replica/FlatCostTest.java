package io.colonnade.node.internal.replica;

import static io.colonnade.node.internal.data.Tables.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.replica.CountingStore.Cost;
import io.colonnade.node.internal.schema.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** What a small request costs, counted in storage calls and bytes, must not grow with the data. */
class FlatCostTest {
  private static final Stamp WRITE = Stamp.write(5, 0, 0);
  private static final byte[] VALUE = {1};

  private final CountingStore counter = new CountingStore();
  private final Desk desk = new Desk(counter.store);
  private int size;

  @Test
  void tenRowsOfAPartition() {
    Table table = Tables.CLUSTERED.table();
    Slice middle = Slice.of(table, new byte[][] {bytes(500)}, true, new byte[0][], true);
    assertFlat(
        table,
        i ->
            update ->
                update.row(Clustering.of(table, bytes(i))).put(table.column("a"), VALUE, WRITE),
        () -> {
          for (boolean reversed : new boolean[] {false, true}) {
            var ten =
                new ReadCommand(
                    Tables.key(0), List.of(middle), reversed, ColumnFilter.ALL, 10, 99, 0, null);
            assertThat(desk.read(table, ten).partitions().get(0).rows()).hasSize(10);
          }
          Findings distinct =
              desk.read(
                  table, ReadCommand.of(TokenRange.ALL, ReadCommand.ALL_ROWS, 0).withLimits(9, 1));
          assertThat(distinct.partitions().get(0).rows()).hasSize(1);
        });
  }

  @Test
  void oneMoreElementOfAMapOrTheColumnBesideIt() {
    Table table = Tables.WITH_MAP.table();
    IntFunction<Consumer<PartitionBuilder>> element =
        i ->
            update ->
                update.row(Clustering.EMPTY).putElement(table.column("m"), bytes(i), VALUE, WRITE);
    ReadCommand beside = whole().withColumns(ColumnFilter.of(List.of(table.column("a"))));
    assertFlat(
        table,
        element,
        () -> {
          merge(table, element.apply(-size));
          assertThat(desk.read(table, beside).partitions().get(0).rows()).hasSize(1);
        });
  }

  @Test
  void aRowAmongRangeTombstones() {
    Table table = Tables.CLUSTERED.table();
    Clustering row = Clustering.of(table, bytes(500));
    ReadCommand named = ReadCommand.of(Tables.key(0), List.of(Slice.row(row)), 0);
    merge(table, update -> update.row(row).marker(WRITE));
    assertFlat(
        table,
        i ->
            update ->
                update.delete(Slice.row(Clustering.of(table, bytes(i))), Stamp.deletion(1, 0)),
        () -> {
          merge(table, update -> update.row(row).marker(Stamp.write(size, 0, 0)));
          assertThat(desk.read(table, named).partitions().get(0).ranges()).hasSize(1);
        });
  }

  @Test
  void aSmallCellBesideALargeOneNeitherReadsNorRewritesIt() {
    Table table = Tables.PLAIN.table();
    merge(
        table,
        update -> update.row(Clustering.EMPTY).put(table.column("b"), new byte[1 << 20], WRITE));
    counter.take();

    merge(table, update -> update.row(Clustering.EMPTY).put(table.column("a"), VALUE, WRITE));
    desk.read(table, whole().withColumns(ColumnFilter.of(List.of(table.column("a")))));

    assertThat(counter.take().bytes()).isLessThan(1000);
  }

  @Test
  void aRowOfATableWithNoClusteringIsOneLookUp() {
    Table table = Tables.PLAIN.table();
    merge(table, update -> update.row(Clustering.EMPTY).marker(WRITE));
    assertThat(counter.take().calls())
        .as("a snapshot, a get, its release and a write")
        .isEqualTo(4);
    desk.read(table, whole());
    assertThat(counter.take().calls()).isEqualTo(1);
  }

  private void assertFlat(
      Table table, IntFunction<Consumer<PartitionBuilder>> item, Runnable request) {
    Cost small = costAt(1_000, table, item, request);
    assertThat(costAt(Integer.getInteger("colonnade.size", 50_000), table, item, request))
        .isEqualTo(small);
  }

  private Cost costAt(
      int target, Table table, IntFunction<Consumer<PartitionBuilder>> item, Runnable request) {
    while (size < target) {
      merge(
          table,
          update -> {
            for (int i = 0; i < 1000; i++) {
              item.apply(size++).accept(update);
            }
          });
    }
    counter.take();
    request.run();
    return counter.take();
  }

  private void merge(Table table, Consumer<PartitionBuilder> changes) {
    PartitionBuilder update = new PartitionBuilder(Tables.key(0));
    changes.accept(update);
    desk.merge(table, List.of(update.build()));
  }

  private static ReadCommand whole() {
    return ReadCommand.of(Tables.key(0), ReadCommand.ALL_ROWS, 0);
  }
}
