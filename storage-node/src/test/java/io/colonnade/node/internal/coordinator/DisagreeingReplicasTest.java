package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.data.ReadCommand.NO_LIMIT;
import static io.colonnade.node.internal.data.Tables.bytes;
import static io.colonnade.protocol.Consistency.ALL;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static io.colonnade.protocol.Consistency.SERIAL;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Fact;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.Query;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A read must equal merge, then filter, then limit, whatever each replica has missed. */
class DisagreeingReplicasTest {
  private static final int SEEDS = Integer.getInteger("colonnade.seeds", 60);

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "WITH_MAP", "CLUSTERED", "EVERYTHING"})
  void everyPageEqualsTheMergeOfAllReplicas(Tables shape) {
    LongStream.range(0, SEEDS).forEach(seed -> compare(shape, seed, 4, 3));
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "WITH_MAP", "CLUSTERED", "EVERYTHING"})
  void oneReplicaAloneGivesTheSamePages(Tables shape) {
    LongStream.range(0, SEEDS).forEach(seed -> compare(shape, seed, 2, 1));
  }

  private static void compare(Tables shape, long seed, int nodes, int factor) {
    Random random = new Random(seed);
    Rig rig = new Rig(seed, Rig.NO_HEALING, nodes, factor);
    Table table = rig.create(shape);
    List<Fact> facts = Fact.random(table, random, 10 + random.nextInt(120), Fact.KEYS);
    for (Fact fact : facts) {
      var replicas = rig.metadata.placement("ks").replicas(Tables.key(fact.key()).token()).all();
      int missed = factor == 1 ? -1 : random.nextInt(factor);
      for (int i = 0; i < factor; i++) {
        if (i != missed) {
          rig.node((int) replicas.get(i).hostId().getLeastSignificantBits())
              .plant(new Mutation(table, fact.update(table)));
        }
      }
    }
    for (int i = 0; i < 10; i++) {
      Query query = Query.random(table, random);
      int perPartition = random.nextInt(3) == 0 ? 1 + random.nextInt(2) : NO_LIMIT;
      Consistency level = query.key() != null && random.nextInt(4) == 0 ? SERIAL : QUORUM;
      List<String> answer =
          query.run(
              random.nextBoolean() ? 1 + random.nextInt(4) : NO_LIMIT,
              perPartition,
              command -> rig.node(random.nextInt(nodes)).read(table, command, level));
      assertThat(answer)
          .as("seed %d, %s", seed, query)
          .isEqualTo(query.expected(facts, perPartition));
    }
  }

  @Test
  void aReadGoesOnPastTheRowsThatAnotherReplicaHasDeleted() {
    Rig rig = new Rig(1, Rig.NO_HEALING, 2, 2);
    Table table = rig.create(Tables.CLUSTERED);
    PartitionBuilder rows = new PartitionBuilder(Tables.key(0));
    PartitionBuilder deletions = new PartitionBuilder(Tables.key(0));
    for (int i = 0; i < 1000; i++) {
      rows.row(Clustering.of(table, bytes(i))).marker(Stamp.write(1, 0, 0));
      deletions
          .row(Clustering.of(table, bytes(i)))
          .delete(i == 700 ? Stamp.NONE : Stamp.deletion(2, 0));
    }
    deletions.row(Clustering.of(table, bytes(2000))).marker(Stamp.write(1, 0, 0));
    rig.node(0).plant(new Mutation(table, rows.build()));
    rig.node(1).plant(new Mutation(table, deletions.build()));

    var firstRow = RigNode.whole(0).withLimits(1, NO_LIMIT);
    assertThat(onlyRow(table, rig.node(1).read(table, firstRow, ONE))).isEqualTo(2000);
    assertThat(onlyRow(table, rig.node(1).read(table, firstRow, SERIAL))).isEqualTo(700);
    Coordinator.Outcome condition =
        rig.call(
            done ->
                rig.node(1)
                    .coordinator()
                    .compareAndSet(table, firstRow, (now, at) -> null, SERIAL, ALL, done));
    assertThat(onlyRow(table, new ReadResult(List.of(condition.current()), true))).isEqualTo(700);
    assertThat(onlyRow(table, rig.node(1).read(table, firstRow, ALL))).isEqualTo(700);
    assertThat(onlyRow(table, rig.node(0).read(table, firstRow, ONE))).as("mended").isEqualTo(700);
  }

  private static int onlyRow(Table table, ReadResult result) {
    assertThat(result.partitions()).hasSize(1);
    assertThat(result.partitions().get(0).rows()).hasSize(1);
    return Tables.number(result.partitions().get(0).rows().get(0).clustering().values(table)[0]);
  }
}
