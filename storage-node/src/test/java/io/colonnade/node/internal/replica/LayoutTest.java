package io.colonnade.node.internal.replica;

import static io.colonnade.node.internal.data.Fact.NOW;
import static io.colonnade.node.internal.data.Tables.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Fact;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.Query;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.replica.layout.Entries;
import io.colonnade.node.internal.replica.layout.PartitionPurge;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LayoutTest {
  private static final int SEEDS = Integer.getInteger("colonnade.seeds", 100);
  private static final ReadCommand ALL = ReadCommand.of(TokenRange.ALL, ReadCommand.ALL_ROWS, NOW);
  private static final byte[] NOTHING = {};

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "WITH_MAP", "CLUSTERED", "EVERYTHING"})
  void theSameWritesInAnyOrderLeaveTheSameBytes(Tables shape) {
    Table table = shape.table();
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      List<Fact> facts = Fact.random(table, random, 60, 1);
      Desk atOnce = new Desk();
      atOnce.merge(table, List.of(Fact.update(table, 0, facts)));

      facts.addAll(List.copyOf(facts.subList(0, 20)));
      Collections.shuffle(facts, random);
      Desk inPieces = new Desk();
      var updates =
          Lists.transform(Lists.partition(facts, 1 + seed % 3), f -> Fact.update(table, 0, f));
      Lists.partition(updates, 1 + seed % 7).forEach(commit -> inPieces.merge(table, commit));

      assertThat(inPieces.dump()).as("seed %d", seed).isEqualTo(atOnce.dump());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "WITH_MAP", "CLUSTERED", "EVERYTHING"})
  void entriesMergedOneByOneInAnyOrderRebuildTheStore(Tables shape) {
    Table table = shape.table();
    for (int seed = 0; seed < SEEDS; seed++) {
      Desk source = filled(table, Fact.random(table, new Random(seed), 60, Fact.KEYS));
      List<Partition> entries = entriesOf(table, source);
      Collections.shuffle(entries, new Random(seed));

      Desk copy = new Desk();
      copy.merge(table, entries);

      assertThat(copy.dump()).as("seed %d", seed).isEqualTo(source.dump());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "WITH_MAP", "CLUSTERED", "EVERYTHING"})
  void purgingTheDeadLeavesTheBytesOfTheLiving(Tables shape) {
    Table table = shape.table();
    for (int seed = 0; seed < SEEDS; seed++) {
      List<Fact> facts = Fact.random(table, new Random(seed), 60, Fact.KEYS);
      Desk desk = filled(table, facts);
      Desk living = new Desk();
      for (Partition partition : desk.read(table, ALL).partitions()) {
        living.merge(table, List.of(partition.live(NOW)));
        assertThat(desk.<Boolean>run(t -> PartitionPurge.purge(t, table, deadOf(partition))))
            .isTrue();
      }

      assertThat(desk.dump()).as("seed %d", seed).isEqualTo(living.dump());
      Query query = Query.everything(table);
      assertThat(desk.read(table, ALL).partitions().stream().flatMap(p -> query.show(p).stream()))
          .containsExactlyElementsOf(query.expected(facts, 1000));
    }
  }

  @Test
  void aPurgeSparesWhatHasReplacedItsTombstones() {
    Table table = Tables.CLUSTERED.table();
    Partition old =
        update(p -> p.delete(Slice.ALL, Stamp.deletion(2, 0)).delete(Stamp.deletion(1, 0)));
    Partition newer =
        update(p -> p.delete(from(table, 5), Stamp.deletion(4, 0)).delete(Stamp.deletion(1, 9)));
    Desk desk = new Desk();
    desk.merge(table, List.of(old, newer));

    desk.run(transaction -> PartitionPurge.purge(transaction, table, old));

    assertThat(desk.read(table, ALL).partitions()).containsExactly(newer);
  }

  @Test
  void aHugeDeletionShowsAtOnceAndIsSweptInStepsThatSurviveARestart() {
    Table table = Tables.EVERYTHING.table();
    Partition survivor =
        update(
            p ->
                p.row(row(table, 9000))
                    .putElement(table.column("m"), bytes(0), NOTHING, Stamp.write(5, 0, 0)));
    Partition deletion = update(p -> p.delete(Stamp.deletion(2, 0)));
    PartitionBuilder rows = new PartitionBuilder(Tables.key(0));
    for (int i = 0; i < 10_000; i++) {
      rows.row(row(table, i)).marker(Stamp.write(1, 0, 0));
    }
    MemoryStore store = new MemoryStore();
    Desk desk = new Desk(store);
    desk.merge(table, List.of(rows.build(), survivor));
    desk.merge(table, List.of(deletion));
    Desk expected = new Desk();
    expected.merge(table, List.of(deletion, survivor));

    assertThat(desk.dump()).hasSizeGreaterThan(5000);
    assertThat(desk.read(table, ALL)).isEqualTo(expected.read(table, ALL));
    assertThat(desk.<Boolean>run(t -> PartitionPurge.purge(t, table, deletion)))
        .as("purged")
        .isFalse();

    store.crash();
    assertThat(new Desk(store).sweep()).isPositive();
    assertThat(desk.dump()).isEqualTo(expected.dump());
  }

  @Test
  void aRowOfElementsAloneKeepsTheSpellingOfItsKeyForAsLongAsItHasAny() {
    Table table =
        Table.builder("ks", "t")
            .partitionKey("k", NativeType.INT)
            .clustering("c", NativeType.DECIMAL)
            .column("s", new SetType(NativeType.INT, false))
            .build();
    byte[] onePointZero = {0, 0, 0, 1, 10};
    Clustering row = Clustering.of(table, onePointZero);
    Partition deletion = update(p -> p.delete(Stamp.deletion(2, 0)));
    Desk desk = new Desk();
    desk.merge(
        table,
        List.of(
            update(
                p ->
                    p.row(row)
                        .putElement(table.column("s"), bytes(1), NOTHING, Stamp.write(1, 0, 0)))));
    Desk copy = new Desk();
    copy.merge(table, entriesOf(table, desk));

    Findings found = copy.read(table, ALL);
    assertThat(found.partitions().get(0).rows().get(0).clustering().values(table)[0])
        .isEqualTo(onePointZero);

    desk.merge(table, List.of(deletion));
    assertThat(desk.dump()).hasSize(1);
  }

  private static Desk filled(Table table, List<Fact> facts) {
    Desk desk = new Desk();
    desk.merge(table, facts.stream().map(fact -> fact.update(table)).toList());
    return desk;
  }

  private static List<Partition> entriesOf(Table table, Desk desk) {
    List<Partition> entries = new ArrayList<>();
    try (Cursor cursor = desk.store.cursor(Space.DATA)) {
      for (boolean found = cursor.seek(NOTHING); found; found = cursor.next()) {
        entries.add(Entries.toUpdate(table, desk.store, cursor.key(), cursor.value()));
      }
    }
    return entries;
  }

  private static Partition deadOf(Partition all) {
    List<Row> rows = all.rows().stream().map(LayoutTest::deadOf).toList();
    return new Partition(all.key(), all.deletion(), deadOf(all.staticRow()), all.ranges(), rows);
  }

  private static Row deadOf(Row row) {
    return new Row(
        row.clustering(),
        row.marker().isLive(NOW) ? Stamp.NONE : row.marker(),
        row.deletion(),
        row.cells().stream().filter(cell -> !cell.stamp().isLive(NOW)).toList());
  }

  private static Partition update(Consumer<PartitionBuilder> changes) {
    PartitionBuilder builder = new PartitionBuilder(Tables.key(0));
    changes.accept(builder);
    return builder.build();
  }

  private static Clustering row(Table table, int number) {
    return Clustering.of(table, bytes(number), bytes(0));
  }

  private static Slice from(Table table, int first) {
    return Slice.of(table, new byte[][] {bytes(first)}, true, new byte[0][], true);
  }
}
