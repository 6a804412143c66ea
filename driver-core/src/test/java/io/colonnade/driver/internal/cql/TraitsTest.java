package io.colonnade.driver.internal.cql;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraitsTest {
  private static final CqlType LIST = new ListType(NativeType.INT, false);

  private static boolean idempotent(String cql, CqlType... markers) {
    return Traits.of(cql)
        .isIdempotent(Stream.of(markers).map(type -> new ColumnSpec("k", "t", "c", type)).toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT now() FROM t",
        " /* why */ select * from t",
        "INSERT INTO ks.t (k, v) VALUES (1, -2)",
        "INSERT INTO \"T\"(k, v) VALUES (1, 'now() IF a = a + 1')",
        "INSERT INTO t (k, v) VALUES (1, $$ if ' $$) -- IF NOT EXISTS",
        "INSERT INTO t (k, \"if\") VALUES (1, [1, 2])",
        "UPDATE t SET v = -1, w = -NaN, l = [1] WHERE k IN (1, 2)",
        "UPDATE t SET v = abcdef01-2345-6789-abcd-ef0123456789 WHERE k = 1",
        "UPDATE t SET s = s + {1}, m = m - {'a'}, m['b'] = 2, s += {3} WHERE k = 1",
        "DELETE m['a'] FROM t WHERE k = 1 AND (a, b) > (1, 2) AND c < maxTimeuuid('2020-01-01')",
        "BEGIN BATCH INSERT INTO t (k) VALUES (1); DELETE FROM t WHERE k = 2 APPLY BATCH",
        "CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY)"
      })
  void findsSafeStatementsIdempotent(String cql) {
    assertThat(idempotent(cql)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET n = n + 1 WHERE k = 1",
        "update t set N=n-1 where k=1",
        "UPDATE t SET v = 1, \"N\" += 1 WHERE k = 1",
        "UPDATE t SET n -= 1 WHERE k = 1",
        "UPDATE t SET l = l + [1] WHERE k = 1",
        "UPDATE t SET l = [1] + l WHERE k = 1",
        "UPDATE t SET l[0] = 1 WHERE k = 1",
        "DELETE l[0] FROM t WHERE k = 1",
        "INSERT INTO t (k) VALUES (now())",
        "INSERT INTO t (k, v) VALUES (1, {toTimestamp(system.now ())})",
        "INSERT INTO t (k) VALUES (my_function(1))",
        "INSERT INTO t (k) VALUES (1) IF NOT EXISTS",
        "DELETE FROM t WHERE k = 1 if v = 2",
        "BEGIN COUNTER BATCH UPDATE t SET n = n + 1 WHERE k = 1 APPLY BATCH",
        "CREATE TABLE t (k int PRIMARY KEY)",
        "TRUNCATE t",
        ""
      })
  void findsTheRestNotIdempotent(String cql) {
    assertThat(idempotent(cql)).isFalse();
  }

  @Test
  void aMarkersTypeTellsSetsAndMapsFromListsAndCounters() {
    String add = "UPDATE t USING TTL :ttl SET f = {ttl: 1, b: :b}, c = c + :more WHERE k = 1";

    assertThat(idempotent(add, NativeType.INT, NativeType.INT, new SetType(NativeType.INT, false)))
        .isTrue();
    assertThat(idempotent(add, NativeType.INT, NativeType.INT, LIST)).isFalse();
    assertThat(idempotent(add, NativeType.INT, NativeType.INT, NativeType.COUNTER)).isFalse();
    assertThat(idempotent("UPDATE t SET c = ? + c WHERE k = 1", LIST)).isFalse();
    assertThat(idempotent("UPDATE t SET c[?] = 1 WHERE k = 1", NativeType.TEXT)).isTrue();
    assertThat(idempotent("UPDATE t SET c[?] = 1 WHERE k = 1", NativeType.INT)).isFalse();
  }

  @Test
  void hidesLiteralsAndComments() {
    assertThat(
            Traits.withoutLiterals(
                "UPDATE t2 /* pin 1234 */ SET a = 'it''s', b = 0xCAFE, c = $$x$$, d = :d\n WHERE k = 42"))
        .isEqualTo("UPDATE t2 SET a = ?, b = ?, c = ?, d = :d WHERE k = ?");
  }

  @Test
  void acceptsAnyText() {
    List<String> pieces =
        List.of(
            "update ", "set ", "insert ", "a", "+", "-", "=", "[", "(", "'", "\"", ":", "?", "$$",
            "/*", "--", " ", ".", "using ");
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String cql =
          "update "
              + random
                  .ints(random.nextInt(8), 0, pieces.size())
                  .mapToObj(pieces::get)
                  .collect(Collectors.joining());

      assertThat(Traits.of(cql).kind()).isEqualTo(Traits.Kind.WRITE);
      assertThat(Traits.withoutLiterals(cql)).startsWith("update");
      assertThat(UsingClause.TTL.addMarker(cql).cql()).startsWith("update");
    }
  }
}
