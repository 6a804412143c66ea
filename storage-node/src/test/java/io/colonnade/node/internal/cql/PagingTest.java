package io.colonnade.node.internal.cql;

import static io.colonnade.node.internal.cql.TestNode.assertRefused;
import static io.colonnade.node.internal.cql.TestNode.ints;
import static io.colonnade.node.internal.cql.value.Values.ofInt;
import static io.colonnade.protocol.types.NativeType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.types.ListType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PagingTest {
  private static final String WHOLE_PARTITION = "SELECT c FROM t WHERE k = 1";
  private static final TestNode node = new TestNode();

  @BeforeAll
  static void fill() {
    node.run("CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c))");
    node.run("CREATE TABLE other (k int, c int, PRIMARY KEY (k, c))");
    node.run("UPDATE t SET v = 0 WHERE k IN (1, 2) AND c IN (1, 2, 3, 4)");
    node.run("CREATE TABLE wide (k int, c int, v int, PRIMARY KEY (k, c))");
    List<byte[]> many = IntStream.range(0, 12_000).mapToObj(Values::ofInt).toList();
    node.run(
        "UPDATE wide SET v = 0 WHERE k IN (1, 2) AND c IN ?", new ListType(INT, true).join(many));
    node.run("UPDATE wide SET v = 1 WHERE k IN (1, 2) AND c IN (5, 11999)");
  }

  @Test
  void aPageOfManyStepsTimesOutAsAWhole() {
    TestNode slow = new TestNode();
    slow.run("CREATE TABLE t (k int PRIMARY KEY)");
    byte[] keys =
        new ListType(INT, true).join(IntStream.range(0, 1_000).mapToObj(Values::ofInt).toList());
    String count = "SELECT count(*) FROM t WHERE k IN ?";

    slow.slowly(
        Duration.ofSeconds(1),
        () -> assertRefused(ErrorCode.READ_TIMEOUT, "over 60 s", () -> slow.run(count, keys)));
    assertThat(((Rows) slow.run(count, keys)).toList()).hasSize(1);
  }

  @Test
  void aFullLastPageSaysThatNothingFollows() {
    Rows first = node.page(WHOLE_PARTITION + " LIMIT 4", 2, null);
    Rows second = node.page(WHOLE_PARTITION + " LIMIT 4", 2, first.pagingState());

    assertThat(ints(second)).containsExactly(3, 4);
    assertThat(second.pagingState()).isNull();
  }

  @Test
  void filtersGroupsAndLimitsCarryAcrossTheNodesOwnBatches() {
    assertThat(allPages("SELECT c FROM wide WHERE v = 1 ALLOW FILTERING", 1))
        .containsExactly(5, 11_999, 5, 11_999);
    assertThat(allPages("SELECT sum(v) FROM wide GROUP BY k", 1)).containsExactly(2, 2);
    assertThat(allPages("SELECT cast(count(*) AS int) FROM wide", 1)).containsExactly(24_000);
    assertThat(allPages("SELECT c FROM wide PER PARTITION LIMIT 7000 LIMIT 13000", 0))
        .isEqualTo(IntStream.range(0, 13_000).map(i -> i % 7_000).boxed().toList());
    assertThat(allPages("SELECT c FROM wide WHERE k = 1 ORDER BY c DESC", 7_001))
        .isEqualTo(IntStream.range(0, 12_000).map(i -> 11_999 - i).boxed().toList());
  }

  @Test
  void anUnpagedPartitionIsOfOneInstantWhileItIsRewritten() {
    node.run("CREATE TABLE rewritten (k int, c int, v int, PRIMARY KEY (k, c))");
    byte[] rows =
        new ListType(INT, true).join(IntStream.range(0, 10_001).mapToObj(Values::ofInt).toList());
    String rewrite = "UPDATE rewritten SET v = ? WHERE k = 1 AND c IN ?";
    node.run(rewrite, ofInt(0), rows);
    Set<Integer> seen = new HashSet<>();

    for (int version = 1; version <= 8; version++) {
      node.runSoon(rewrite, ofInt(version), rows);
      while (!seen.contains(version)) {
        List<Integer> versions = ints(node.run("SELECT v FROM rewritten WHERE k = 1"));
        assertThat(versions).hasSize(10_001);
        assertThat(Set.copyOf(versions)).hasSize(1);
        seen.add(versions.get(0));
      }
    }
  }

  @Test
  void systemTablesPageToo() {
    String select =
        "SELECT position FROM system_schema.columns WHERE keyspace_name = 'ks'"
            + " AND table_name IN ('t', 'other', 'wide')";

    assertThat(allPages(select, 3)).hasSize(8).isEqualTo(allPages(select, 0));
  }

  @Test
  void aStateWithAnyByteChangedOrMissingIsRefused() {
    byte[] state = node.page(WHOLE_PARTITION, 1, null).pagingState();
    for (int i = 0; i < state.length; i++) {
      byte[] changed = state.clone();
      changed[i] ^= 1;
      assertForeign(WHOLE_PARTITION, changed);
      assertForeign(WHOLE_PARTITION, Arrays.copyOf(state, i));
    }
  }

  @Test
  void aStateOfAnotherTablePartitionOrDirectionIsRefused() {
    byte[] state = node.page(WHOLE_PARTITION, 1, null).pagingState();

    assertForeign("SELECT c FROM other WHERE k = 1", state);
    assertForeign("SELECT c FROM t WHERE k = 2", state);
    assertForeign(WHOLE_PARTITION + " ORDER BY c DESC", state);
  }

  @Test
  void aStateCannotWidenWhatItsStatementReads() {
    byte[] state = node.page(WHOLE_PARTITION, 1, null).pagingState();

    assertThat(ints(node.page(WHOLE_PARTITION + " AND c > 2 LIMIT 1", 9, state)))
        .containsExactly(3);
  }

  @Test
  void largeRowsEndAPageEarlyAndAnUnpagedResultHasALimit() {
    node.run("CREATE TABLE large (k int, c int, v blob, PRIMARY KEY (k, c))");
    for (int c = 0; c < 20; c++) {
      node.run("INSERT INTO large (k, c, v) VALUES (1, ?, ?)", ofInt(c), new byte[1 << 20]);
    }

    assertThat(node.page("SELECT c, v FROM large", 100, null).rowCount()).isEqualTo(16);
    assertThat(allPages("SELECT c, v FROM large", 100)).hasSize(20).isSorted();
    assertRefused(ErrorCode.INVALID, "over 64 MiB", () -> node.run("SELECT v, v, v, v FROM large"));
  }

  private static List<Integer> allPages(String cql, int size) {
    List<Integer> all = new ArrayList<>();
    byte[] state = null;
    do {
      Rows page = node.page(cql, size, state);
      all.addAll(ints(page));
      state = page.pagingState();
    } while (state != null);
    return all;
  }

  private static void assertForeign(String cql, byte[] state) {
    assertRefused(ErrorCode.PROTOCOL_ERROR, "paging state", () -> node.page(cql, 1, state));
  }
}
