package io.colonnade.it.columns;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.columns.Column;
import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.driver.columns.DynamicSuperFamily;
import io.colonnade.driver.columns.Slice;
import io.colonnade.driver.columns.SuperColumn;
import io.colonnade.driver.columns.SuperRowMutation;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

@OnBothServers
class DynamicSuperFamilyTest {
  private final Keyspace keyspace;
  private final DynamicSuperFamily<UUID, Integer, String, Long> family;
  private final UUID key = UUID.randomUUID();

  DynamicSuperFamilyTest(Server server) {
    keyspace = server.session().keyspace(server.keyspace());
    family = keyspace.superFamily("lines", UUID.class, Integer.class, String.class, Long.class);
  }

  @BeforeParameterizedClassInvocation
  static void createFamily(Server server) {
    new DynamicSuperFamilyTest(server).family.createIfAbsent();
  }

  @Test
  void readsAColumnOrAWholeSuperColumn() {
    family.with(WriteTimestamp.ofMicros(5)).put(key, 1, "b", 2L);
    family.with(WriteTimestamp.ofMicros(6)).put(key, 1, "a", 1L);

    assertThat(family.get(key, 1, "b")).contains(new Column<>("b", 2L, 5));
    assertThat(family.get(key, 1).orElseThrow().columns())
        .containsExactly(new Column<>("a", 1L, 6), new Column<>("b", 2L, 5));
    assertThat(family.get(key, 1).orElseThrow().column("a")).map(Column::value).contains(1L);
    assertThat(family.get(key, 2)).isEmpty();
    assertThat(family.get(key, 2, "a")).isEmpty();
  }

  @Test
  void itsTableCannotBeCreatedAgainAsAPlainFamily() {
    DynamicFamily<UUID, Integer, Long> plain =
        keyspace.family("lines", UUID.class, Integer.class, Long.class);

    assertThatThrownBy(plain::createIfAbsent).hasMessageContaining("not a family of this kind");
  }

  @Test
  void aLimitCountsWholeSuperColumnsWhereverPagesEnd() {
    fill(6);
    Slice<Integer, SuperColumn<Integer, String, Long>> all = family.with(PageSize.of(2)).slice(key);

    List<SuperColumn<Integer, String, Long>> found =
        Slices.readEveryWay(all.from(1).to(4).reversed().limit(3));

    assertThat(found).extracting(SuperColumn::name).containsExactly(4, 3, 2);
    assertThat(found)
        .allSatisfy(each -> assertThat(each.values().keySet()).containsExactly("a", "b", "c"));
    assertThat(Slices.readEveryWay(all)).hasSize(6);
  }

  @Test
  void slicesTheColumnsOfOneSuperColumn() {
    fill(3);

    assertThat(Slices.readEveryWay(family.slice(key, 1).from("b").reversed()))
        .extracting(Column::name)
        .containsExactly("c", "b");
    assertThat(Slices.readEveryWay(family.slice(key, 1).limit(1))).hasSize(1);
  }

  @Test
  void deletesAColumnASuperColumnOrARow() {
    fill(3);

    family.delete(key, 0, "a");
    assertThat(family.count(key, 0)).isEqualTo(2);
    family.delete(key, 1);
    assertThat(family.multiGet(List.of(key)).get(key))
        .extracting(SuperColumn::name)
        .containsExactly(0, 2);
    family.delete(key);
    assertThat(family.count(key)).isZero();
  }

  @Test
  void randomMutationsActAsTheSameCallsOnAMapWould() {
    Random random = new Random(2);
    Map<Integer, Map<String, Long>> model = new TreeMap<>();
    for (int round = 0; round < 60; round++) {
      SuperRowMutation<Integer, String, Long> mutation = family.mutate(key);
      for (int step = random.nextInt(8); step >= 0; step--) {
        changeBoth(random, mutation, model);
      }
      mutation.apply();

      model.values().removeIf(Map::isEmpty);
      assertThat(family.slice(key).stream().collect(toMap(SuperColumn::name, SuperColumn::values)))
          .as("round %s", round)
          .isEqualTo(model);
    }
  }

  private static void changeBoth(
      Random random,
      SuperRowMutation<Integer, String, Long> mutation,
      Map<Integer, Map<String, Long>> model) {
    int superName = random.nextInt(3);
    String name = "n" + random.nextInt(2);
    Map<String, Long> columns = model.computeIfAbsent(superName, absent -> new TreeMap<>());
    switch (random.nextInt(10)) {
      case 0 -> {
        mutation.deleteRow();
        model.clear();
      }
      case 1, 2 -> {
        mutation.delete(superName);
        columns.clear();
      }
      case 3, 4 -> {
        mutation.delete(superName, name);
        columns.remove(name);
      }
      default -> {
        long value = random.nextLong();
        mutation.put(superName, name, value);
        columns.put(name, value);
      }
    }
  }

  private void fill(int superColumns) {
    for (int i = 0; i < superColumns; i++) {
      family.putAll(key, i, Map.of("a", 1L, "b", 2L, "c", 3L));
    }
  }
}
