package io.colonnade.node.internal.transport;

import static io.colonnade.node.internal.transport.RawClient.query;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.SERIAL;
import static io.colonnade.protocol.ProtocolVersion.V5;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.colonnade.node.LocalCluster;
import io.colonnade.node.internal.transport.RawClient.Answer;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What no well-behaved driver would send, sent to a whole node over one connection. */
class BadInputTest {
  private static final String ALL = "SELECT c FROM t WHERE k = 0";

  private static LocalCluster cluster;
  private static RawClient client;

  @BeforeAll
  static void start() throws IOException {
    cluster = LocalCluster.start(1);
    client = new RawClient(cluster.node(0).address(), V5);
    client.start(true);
    for (String cql :
        List.of(
            "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
            "USE k",
            "CREATE TABLE t (k int, c int, s text, l list<int>, d decimal, PRIMARY KEY (k, c))",
            "UPDATE t SET s = 'kept' WHERE k = 0 AND c IN (1, 2, 3)")) {
      assertThat(client.call(query(cql)).response()).isInstanceOf(Result.class);
    }
  }

  @AfterEach
  void theConnectionLivesAndNothingWasWritten() throws IOException {
    assertThat(((Rows) client.call(query("SELECT * FROM t")).response()).rowCount()).isEqualTo(3);
  }

  @AfterAll
  static void stop() throws IOException {
    client.close();
    cluster.close();
  }

  @ParameterizedTest
  @CsvSource({
    "c, 000001,                   4 bytes",
    "s, c328,                     UTF-8",
    "l, 7fffffff,                 2147483647 items",
    "l, 000000010000000201ff,     4 bytes"
  })
  void aBadValueIsNamedByItsColumn(String column, String hex, String rule) throws IOException {
    String cql =
        column.equals("c")
            ? "INSERT INTO t (k, c) VALUES (1, ?)"
            : "INSERT INTO t (k, c, " + column + ") VALUES (1, 1, ?)";

    Answer answer =
        client.call(new Request.Query(cql, QueryOptions.of(ONE, HexFormat.of().parseHex(hex))));

    assertThat(answer.error().code()).isEqualTo(ErrorCode.INVALID);
    assertThat(answer.error().getMessage()).contains(rule).containsPattern("\\b" + column + "\\b");
  }

  @Test
  void theWrongNumberOfValuesIsRefused() throws IOException {
    Answer answer = client.call(new Request.Query(ALL, QueryOptions.of(ONE, new byte[4])));

    assertThat(answer.error().code()).isEqualTo(ErrorCode.INVALID);
  }

  @Test
  void anUnknownPreparedIdComesBackInTheError() throws IOException {
    byte[] id = {1, 2, 3};

    Answer answer = client.call(new Request.Execute(id, id, QueryOptions.of(ONE)));

    assertThat(((ErrorDetail.Unprepared) answer.error().detail()).id()).isEqualTo(id);
  }

  @Test
  void aPagingStateThatWasChangedCutOrMovedIsRefused() throws IOException {
    byte[] real = ((Rows) page(ALL, null).response()).pagingState();
    assertThat(page(ALL, real).response()).isInstanceOf(Rows.class);

    for (int at = 0; at < real.length; at++) {
      byte[] changed = real.clone();
      changed[at] ^= 0x40;
      assertThat(page(ALL, changed).error()).hasMessageContaining("paging state");
      assertThat(page(ALL, Arrays.copyOf(real, at + 1 == real.length ? at + 2 : at + 1)).error())
          .hasMessageContaining("paging state");
    }
    assertThat(page("SELECT * FROM system_schema.columns", real).error())
        .hasMessageContaining("paging state");
  }

  static Stream<Arguments> excessiveStatements() {
    String insert = "INSERT INTO t (k, c, %s) VALUES (1, 1, %s)";
    return Stream.of(
        excessive("brackets", insert.formatted("l", "[".repeat(100_000)), "64 levels"),
        excessive("parentheses", "SELECT " + "(".repeat(100_000), "64 levels"),
        excessive("calls", "SELECT " + "abs(".repeat(100_000), "64 levels"),
        excessive("types", "CREATE TYPE x (a " + "list<".repeat(100_000), "64 levels"),
        excessive("signs", "SELECT " + "- ".repeat(100_000) + "c FROM t", "256 operations"),
        excessive("sums", "SELECT c" + "+c".repeat(100_000) + " FROM t", "256 operations"),
        excessive("words", insert.formatted("l", "[" + "1,".repeat(200_000) + "1]"), "262144"),
        excessive("digits", insert.formatted("d", "9".repeat(4_000_000)), "10000 digits"),
        excessive("exponent", insert.formatted("d", "(decimal) 1e99999"), "range of a double"),
        excessive(
            "quotient", insert.formatted("d", "(decimal) 3 / (decimal) 1e-99999"), "10000 digits"),
        excessive("JSON", "INSERT INTO t JSON '" + "[".repeat(100_000) + "'", "200"),
        excessive("bytes", insert.formatted("s", "'" + "x".repeat(16 << 20) + "'"), "16777216"),
        excessive("an open string", "SELECT c\nFROM t WHERE s = 'x", "Line 2, column 18"));
  }

  private static Arguments excessive(String name, String cql, String limitOrPosition) {
    return arguments(named(name, cql), limitOrPosition);
  }

  @ParameterizedTest
  @MethodSource("excessiveStatements")
  void anExcessiveStatementIsToldItsLimitOrPosition(String cql, String limitOrPosition)
      throws IOException {
    Answer answer = client.call(query(cql));

    assertThat(answer.error().code()).isIn(ErrorCode.SYNTAX_ERROR, ErrorCode.INVALID);
    assertThat(answer.error().getMessage()).contains(limitOrPosition).hasSizeLessThan(400);
  }

  private static Answer page(String cql, byte[] state) throws IOException {
    return client.call(
        new Request.Query(
            cql,
            new QueryOptions(
                ONE,
                SERIAL,
                new byte[0][],
                List.of(),
                false,
                1,
                state,
                QueryOptions.NO_TIMESTAMP,
                null,
                QueryOptions.NO_NOW)));
  }
}
