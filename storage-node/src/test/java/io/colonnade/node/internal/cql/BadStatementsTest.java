package io.colonnade.node.internal.cql;

import static io.colonnade.node.internal.cql.TestNode.assertRefused;
import static io.colonnade.node.internal.cql.TestNode.ints;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Rows;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements that are malformed, too large or not supported get an error that says so. */
class BadStatementsTest {
  private static final TestNode node = new TestNode();

  @BeforeAll
  static void createTable() {
    node.run(
        "CREATE TABLE t (k int, a int, b int, x text, d decimal, l list<int>, PRIMARY KEY (k, a, b))");
    node.run("INSERT INTO t (k, a, b, d) VALUES (1, 1, 1, from_json('1e999999999'))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FORM t                  | Line 1, column 10: did not expect 'FORM'; expected 'from'
          SELECT * FROM t WHERE            | Line 1, column 22: the statement ends too soon
          SELECT * FROM t WHERE x = 'a     | Line 1, column 27: this string is never closed
          SELECT * FROM t WHERE x = a      | Line 1, column 27: expected a value, not the name a
          SELECT * FROM t WHERE x = ‘a’    | Line 1, column 27: the character ‘ (U+2018)
          `SELECT *\n  FROM t /* note`     | Line 2, column 10: this comment is never closed
          """)
  void aSyntaxErrorGivesItsPosition(String cql, String message) {
    assertRefused(ErrorCode.SYNTAX_ERROR, message, () -> node.run(cql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE INDEX ON t (x)                                           | Secondary indexes
          CREATE CUSTOM INDEX i ON t (x) USING 'sai'                      | Secondary indexes
          DROP INDEX IF EXISTS i                                          | Secondary indexes
          SELECT * FROM t WHERE x LIKE 'a%'                               | secondary indexes
          SELECT * FROM t ORDER BY x ANN OF [1.0] LIMIT 1                 | secondary indexes
          CREATE MATERIALIZED VIEW v AS SELECT * FROM t PRIMARY KEY (a)   | Materialized views
          CREATE OR REPLACE FUNCTION f () RETURNS int AS $$ return 1; $$  | User-defined functions
          SELECT ks.f(k) FROM t                                           | user functions
          CREATE AGGREGATE g (int) SFUNC f STYPE int                      | User-defined aggregates
          CREATE TRIGGER r ON t USING 'Class'                             | Triggers
          """)
  void aFeatureThatIsLeftOutIsNamed(String cql, String feature) {
    assertRefused(ErrorCode.INVALID, feature, () -> node.run(cql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM t WHERE k = %s1%s           | (         | )
          SELECT * FROM t WHERE k = %s1%s           | [         | ]
          SELECT * FROM t WHERE k = %s1%s           | {a:       | }
          SELECT * FROM t WHERE k = %s1%s           | (int)     | ''
          SELECT * FROM t WHERE %sk = 1%s           | (         | )
          SELECT %sk%s FROM t                       | abs(      | )
          SELECT (%sint%s) null FROM t              | tuple<    | >
          CREATE TABLE u (k %sint%s PRIMARY KEY)    | frozen<   | >
          """)
  void deepNestingIsRefused(String template, String open, String close) {
    String cql = template.formatted(open.repeat(20_000), close.repeat(20_000));

    assertRefused(ErrorCode.SYNTAX_ERROR, "nests more than 64 levels", () -> node.run(cql));
  }

  @ParameterizedTest
  @CsvSource({"k, + 1", "k, * 1", "k, .a", "k, [1]"})
  void longChainsAreRefused(String start, String link) {
    String cql = "SELECT " + start + link.repeat(20_000) + " FROM t";

    assertRefused(ErrorCode.SYNTAX_ERROR, "operations in a row", () -> node.run(cql));
  }

  /** Trying each overload of each level against the next would never finish. */
  @Test
  void nestingUpToTheLimitIsPlanned() {
    int levels = Syntax.MAX_NESTING;
    String value = "abs(0 + ".repeat(levels) + "1" + ")".repeat(levels);

    assertThat(ints(node.run("SELECT " + value + " FROM t WHERE k = " + value))).containsExactly(1);
  }

  @Test
  void oversizedStatementsAreRefused() {
    assertInvalid("the limit is 16777216", " ".repeat(Syntax.MAX_CHARACTERS + 1));
    assertInvalid(
        "more than 262144", "SELECT * FROM t WHERE k IN (1" + ",1".repeat(Syntax.MAX_TOKENS) + ")");
    assertInvalid(
        "the limit is 65535", "SELECT * FROM t WHERE k IN (?" + ",?".repeat(65_535) + ")");
    assertInvalid("10000 digits", "SELECT * FROM t WHERE k = " + "9".repeat(1_000_000));
    assertInvalid("nesting depth", "INSERT INTO t JSON '{\"l\": " + "[".repeat(100_000) + "'");
  }

  @Test
  void smallStatementsThatWouldDoHugeWorkAreRefused() {
    String thousand =
        IntStream.range(0, 1_000).mapToObj(Integer::toString).collect(joining(",", "(", ")"));

    assertInvalid(
        "100000 combinations",
        "SELECT * FROM t WHERE k = 1 AND a IN " + thousand + " AND b IN " + thousand);
    assertInvalid(
        "more than 128 MiB",
        "UPDATE t SET x = '"
            + "x".repeat(200_000)
            + "' WHERE k IN "
            + thousand
            + " AND a = 1 AND b = 1");
    for (String selector :
        List.of("cast(d AS int)", "d % 7", "d / 7", "round(d)", "sum(d)", "log(d)")) {
      assertInvalid("10000 digits", "SELECT " + selector + " FROM t");
    }
  }

  @Test
  void valuesThatGrowAtEveryLevelAreStopped() {
    String doubling = "toJson(".repeat(60) + "'a'" + ")".repeat(60);
    String repeated = "[x" + ", x".repeat(99) + "]";
    node.run("UPDATE t SET x = ? WHERE k = 1 AND a = 1 AND b = 1", new byte[1 << 20]);

    assertInvalid("function is over 16 MiB", "SELECT " + doubling + " FROM t");
    assertInvalid("over 64 MiB in all", "SELECT " + repeated + " FROM t");
  }

  @Test
  void theNameOfAResultColumnIsCutToWhatTheProtocolCarries() {
    String chain = "'" + "a".repeat(8 << 20) + "'" + " + x".repeat(250);

    Rows rows = (Rows) node.run("SELECT " + chain + " FROM t WHERE k = 2");

    assertThat(rows.columns().specs().get(0).name()).hasSize(65_535);
  }

  @Test
  void keysAreLimitedTo64KiB() {
    node.run("CREATE TABLE keys (k blob, c blob, PRIMARY KEY (k, c))");
    String insert = "INSERT INTO keys (k, c) VALUES (?, ?)";

    node.run(insert, new byte[65_535], new byte[65_535]);
    assertRefused(
        ErrorCode.INVALID,
        "partition key has 65536",
        () -> node.run(insert, new byte[65_536], new byte[1]));
    assertRefused(
        ErrorCode.INVALID,
        "clustering key has 65536",
        () -> node.run(insert, new byte[1], new byte[65_536]));
  }

  private static void assertInvalid(String words, String cql) {
    assertRefused(ErrorCode.INVALID, words, () -> node.run(cql));
  }
}
