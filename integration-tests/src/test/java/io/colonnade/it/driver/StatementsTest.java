package io.colonnade.it.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.Batch;
import io.colonnade.driver.BulkResult;
import io.colonnade.driver.CodecException;
import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.ExecutionInfo;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.PreparedStatement;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.Unset;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnBothServers
class StatementsTest {
  @Parameter Server server;
  private Session session;
  private String table;
  private String insert;
  private String select;
  private final String key = UUID.randomUUID().toString();

  @BeforeParameterizedClassInvocation
  static void createTable(Server server) {
    server
        .session()
        .execute(
            "CREATE TABLE "
                + server.keyspace()
                + ".t (k text, c int, v text, big bigint, data blob, PRIMARY KEY (k, c))");
  }

  @BeforeEach
  void nameStatements() {
    session = server.session();
    table = server.keyspace() + ".t";
    insert = "INSERT INTO " + table + " (k, c, v) VALUES (?, ?, ?)";
    select =
        "SELECT c, v, big, data, ttl(v) AS ttl, writetime(v) AS at FROM " + table + " WHERE k = ?";
  }

  private Row read() {
    return session.execute(select, key).first().orElseThrow();
  }

  @Test
  void aServersRefusalQuotesNoBoundValue() {
    String json = "INSERT INTO " + table + " JSON ?";
    List<Statement> refused =
        List.of(
            Statement.of(json, "{\"k\": \"a\", \"c\": \"hunter2\"}"),
            Statement.of(json, "{\"k\": \"a\", \"c\": hunter2}"),
            Statement.of(json, "{\"k\": \"a\", \"c\": 1, \"data\": \"0xhunter2\"}"),
            Statement.of(json, "hunter2 and more"),
            Statement.of(
                "INSERT INTO " + table + " (k, c) VALUES ('a', fromJson(?))", "\"hunter2\""),
            Statement.of(insert + " USING TTL ?", key, 1, "v", -424242),
            Batch.of(
                Statement.of(insert, key, 1, "v"),
                Statement.of(insert + " USING TTL ?", key, 2, "v", 2_042_424_242)));

    for (Statement statement : refused) {
      assertThatThrownBy(() -> session.execute(statement))
          .isInstanceOf(InvalidQueryException.class)
          .hasMessageNotContainingAny("hunter2", "424242");
    }
  }

  @Test
  void bindsByPositionAndReadsByNameOrIndex() {
    session.execute(insert, key, 1, "ラジオ");

    Row row = read();
    assertThat(row.getString("v"))
        .isEqualTo(row.getString("V"))
        .isEqualTo(row.getString(1))
        .isEqualTo("ラジオ");
    assertThat(row.getLong("c")).isEqualTo(1);
    assertThat(row.columns()).startsWith(new ColumnInfo("c", "int"), new ColumnInfo("v", "text"));
    assertThatThrownBy(() -> row.getString("nope")).hasMessageContaining("no column nope");
  }

  @Test
  void bindsByNameAndRefusesMissingOrStrayNames() {
    String cql = "UPDATE " + table + " SET v = :itemName WHERE k = :k AND c = :c";
    session.execute(Statement.named(cql, Map.of("k", key, "c", 1, "itemName", "radio")));

    assertThat(read().getString("v")).isEqualTo("radio");
    assertThatThrownBy(() -> session.execute(Statement.named(cql, Map.of("k", key, "c", 1))))
        .isInstanceOf(InvalidQueryException.class)
        .hasMessageContaining("itemname");
    assertThatThrownBy(
            () ->
                session.execute(
                    Statement.named(cql, Map.of("k", key, "c", 1, "itemName", "", "typo", 2))))
        .hasMessageContaining("typo");
  }

  @Test
  void nullDeletesAndUnsetLeavesAlone() {
    session.execute(insert, key, 1, "kept");
    session.execute(insert, key, 1, Unset.VALUE);
    assertThat(read().getString("v")).isEqualTo("kept");

    session.execute(insert, key, 1, null);
    assertThat(read().getString("v")).isNull();
    assertThatThrownBy(() -> read().getLong("big"))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining(table + ".big");
  }

  @Test
  void widensNumbersAndNamesTheColumnButNotTheValueWhenOneDoesNotFit() {
    String update = "UPDATE " + table + " SET big = ? WHERE k = ? AND c = ?";
    session.execute(update, 5, key, (short) 1);

    assertThat(read().getObject("big")).isEqualTo(5L);
    assertThatThrownBy(() -> session.execute(update, "secret", key, 1))
        .isInstanceOf(CodecException.class)
        .hasMessageContainingAll(table + ".big", "bigint", "java.lang.String")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> session.execute(update, 1, key, 1L << 40))
        .hasMessageContainingAll(table + ".c", "without loss");
    assertThatThrownBy(() -> session.execute(update, 1, key))
        .hasMessageContainingAll("3 markers", "2 values");
  }

  @Test
  void takesValuesAtTheCallEvenBeforeTheStatementIsPrepared() {
    byte[] reused = {1, 2, 3};
    CompletableFuture<Result> write =
        session.executeAsync(
            "INSERT INTO " + table + " (data, c, k) VALUES (?, 0, ?)", reused, key);
    Arrays.fill(reused, (byte) 9);
    write.join();

    assertThat(read().getBytes("data")).containsExactly(1, 2, 3);
  }

  @Test
  void writesThatAreSentTogetherKeepProgramOrder() {
    List<CompletableFuture<Result>> writes = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      writes.add(session.executeAsync("DELETE FROM " + table + " WHERE k = ? AND c = ?", key, i));
      writes.add(session.executeAsync(insert, key, i, "z"));
      writes.add(session.executeAsync(insert, key, i, "a"));
    }
    writes.forEach(CompletableFuture::join);

    assertThat(session.execute(select, key))
        .hasSize(100)
        .allMatch(row -> row.getString("v").equals("a"));
  }

  @Test
  void aViewGivesItsTtlAndTimestampToPlainCql() {
    Session view = session.with(Ttl.of(Duration.ofHours(1)), WriteTimestamp.ofMicros(42));
    view.execute(insert, key, 1, "bound");
    view.execute("UPDATE " + table + " SET v = 'literal' WHERE k = '" + key + "' AND c = 2");
    view.execute(
        Statement.named(
            "UPDATE " + table + " SET v = :v WHERE k = :k AND c = 3",
            Map.of("v", "named", "k", key)));
    view.execute(insert + " USING TTL 60", key, 4, "own");

    List<Row> rows = session.execute(select, key).all();
    assertThat(rows).hasSize(4).allMatch(row -> row.getLong("at") == 42);
    assertThat(rows.subList(0, 3)).allMatch(row -> row.getInt("ttl") > 3_000);
    assertThat(rows.get(3).getInt("ttl")).isLessThanOrEqualTo(60);
  }

  @Test
  void aBatchTakesItsStrongestConsistencyAndEachMemberKeepsItsTtlAndTimestamp() {
    Result result =
        session.execute(
            Batch.of(
                Statement.of(insert, key, 1, "a")
                    .with(ConsistencyLevel.ONE, WriteTimestamp.ofMicros(7)),
                Statement.of(insert, key, 2, "b")
                    .with(ConsistencyLevel.ALL, Ttl.of(Duration.ofDays(1))),
                Statement.of(
                    "INSERT INTO " + table + " (k, c, v) VALUES ('" + key + "', 3, 'c')")));

    assertThat(result.info().consistency()).isEqualTo(ConsistencyLevel.ALL);
    List<Row> rows = session.execute(select, key).all();
    assertThat(rows).extracting(row -> row.isNull("ttl")).containsExactly(true, false, true);
    assertThat(rows.get(0).getLong("at")).isEqualTo(7);
    assertThatThrownBy(
            () ->
                session.execute(
                    Batch.of(
                        Statement.of(insert, key, 1, "a").with(ConsistencyLevel.TWO),
                        Statement.of(insert, key, 2, "b").with(ConsistencyLevel.QUORUM))))
        .isInstanceOf(InvalidQueryException.class)
        .hasMessageContainingAll("TWO", "QUORUM");
  }

  @Test
  void aConditionalWriteSaysWhetherItWasAppliedAndWhatIsThere() {
    assertThat(session.execute(insert + " IF NOT EXISTS", key, 1, "first").wasApplied()).isTrue();
    Result second =
        session
            .with(ConsistencyLevel.LOCAL_SERIAL)
            .execute(insert + " IF NOT EXISTS", key, 1, "second");

    assertThat(second.wasApplied()).isFalse();
    assertThat(second.first().orElseThrow().getString("v")).isEqualTo("first");
    assertThat(session.with(ConsistencyLevel.SERIAL).execute(select, key).all()).hasSize(1);
    assertThatThrownBy(
            () ->
                session
                    .with(WriteTimestamp.ofMicros(1))
                    .execute(insert + " IF NOT EXISTS", key, 2, ""))
        .isInstanceOf(InvalidQueryException.class);
  }

  @Test
  void aConditionalWriteIsNewerThanThePlainWriteJustBeforeIt() {
    for (int i = 0; i < 50; i++) {
      session.execute("DELETE FROM " + table + " WHERE k = ?", key);
      assertThat(session.execute(insert + " IF NOT EXISTS", key, i, "v").wasApplied()).isTrue();
      assertThat(read().getInt("c")).isEqualTo(i);
    }
  }

  @Test
  void aResultSaysHowItWasServed() {
    ExecutionInfo info = session.with(ConsistencyLevel.ONE).execute(select, key).info();

    assertThat(session.ring().nodes()).contains(info.node());
    assertThat(info.consistency()).isEqualTo(ConsistencyLevel.ONE);
    assertThat(info.attempts()).isEqualTo(1);
    assertThat(session.execute(select, key).info().consistency())
        .isEqualTo(ConsistencyLevel.LOCAL_QUORUM);
  }

  @Test
  void preparingChecksAStatementAndShowsItsTypes() {
    PreparedStatement prepared = session.prepare(insert);
    session.execute(prepared.bind(key, 1, "v"));

    assertThat(prepared.variables())
        .extracting(ColumnInfo::type)
        .containsExactly("text", "int", "text");
    assertThat(prepared.idempotent()).isTrue();
    assertThat(read().getString("v")).isEqualTo("v");
    assertThatThrownBy(() -> session.prepare("SELECT nope FROM " + table))
        .isInstanceOf(InvalidQueryException.class)
        .hasMessageContaining("nope");
  }

  @Test
  void anOversizedValueIsRefusedUnsentAndALargeOneGoesThrough() {
    String write = "INSERT INTO " + table + " (k, c, data) VALUES (?, 0, ?)";
    byte[] large = new byte[1 << 20];
    new Random(1).nextBytes(large);

    assertThatThrownBy(() -> session.execute(write, key, new byte[17 << 20]))
        .isInstanceOf(InvalidQueryException.class)
        .hasMessageContaining("limit of 16777216");
    session.execute(write, key, large);
    assertThat(Arrays.equals(read().getBytes("data"), large)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"4, false", "4, true", "5, true"})
  void speaksBothVersionsWithAndWithoutCompression(int version, boolean lz4) {
    String text = "compressible ".repeat(30_000);
    try (Session own =
        Session.builder()
            .contactPoints(server.contactPoint())
            .protocolVersion(version)
            .lz4(lz4)
            .eventLoops(2)
            .build()) {
      own.execute(insert, key, 1, text);
      assertThat(own.execute(select, key).first().orElseThrow().getString("v").equals(text))
          .isTrue();
    }
  }

  @Test
  void aBulkCallReportsTheItemsThatFailedAndDoesTheRest() {
    BulkResult<Statement> result =
        session.executeAll(
            IntStream.range(0, 1_000)
                .mapToObj(i -> Statement.of(insert, key, i % 400 == 7 ? "bad" : i, "v")));

    assertThat(result.succeeded()).isEqualTo(997);
    assertThat(result.failures())
        .extracting(BulkResult.Failure::index)
        .containsExactly(7L, 407L, 807L);
    assertThat(session.execute(select, key).all()).hasSize(997);
    assertThatThrownBy(result::orThrow).hasMessageContaining("3 of 1000");
  }

  @Test
  void theKeyspaceComesFromTheUriOrFromUse() {
    session.execute(insert, key, 1, "v");
    try (Session own =
        Session.connect("colonnade://" + server.contactPoint() + "/system?consistency=one")) {
      assertThat(own.execute("SELECT key FROM local WHERE key = ?", "local").info().consistency())
          .isEqualTo(ConsistencyLevel.ONE);

      own.execute("USE " + server.keyspace());
      assertThat(own.defaultKeyspace()).contains(server.keyspace());
      for (int i = 0; i < 20; i++) {
        assertThat(own.execute("SELECT v FROM t WHERE k = ?", key).all()).hasSize(1);
      }
    }
    assertThatThrownBy(
            () -> Session.connect("colonnade://" + server.contactPoint() + "/no_such_keyspace"))
        .isInstanceOf(InvalidQueryException.class)
        .hasMessageContaining("no_such_keyspace");
  }
}
