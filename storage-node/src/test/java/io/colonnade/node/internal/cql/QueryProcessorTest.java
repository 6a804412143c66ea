package io.colonnade.node.internal.cql;

import static io.colonnade.node.internal.cql.TestNode.assertRefused;
import static io.colonnade.node.internal.cql.TestNode.ints;
import static io.colonnade.node.internal.cql.value.Values.ofInt;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.cql.value.Times;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.schema.RoleChange;
import io.colonnade.node.sim.SimProcess;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.types.SetType;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What lies between the protocol and the language, which scripts of statements cannot reach. */
class QueryProcessorTest {
  private final TestNode node = new TestNode();

  @BeforeEach
  void createTable() {
    node.run("CREATE TABLE t (k int PRIMARY KEY, v int, b blob, s frozen<set<int>>)");
    node.run("INSERT INTO t (k, v) VALUES (1, 10)");
  }

  @Test
  void aChangeToItsTableUnpreparesAStatementAndAChangeElsewhereDoesNot() {
    Prepared select = node.prepare("SELECT * FROM t");
    node.run("CREATE TABLE other (k int PRIMARY KEY)");
    assertThat(ints(node.execute(select))).containsExactly(1);

    node.run("ALTER TABLE t ADD a int");

    assertRefused(ErrorCode.UNPREPARED, "changed", () -> node.execute(select));
    assertThat(node.prepare("SELECT * FROM t").id()).isEqualTo(select.id());
  }

  @Test
  void aStatementDoesNotReachATableThatReplacedItsOwn() {
    Prepared insert = node.prepare("INSERT INTO t (k) VALUES (?)");
    node.run("DROP TABLE t");
    node.run("CREATE TABLE t (k text PRIMARY KEY)");

    assertRefused(ErrorCode.UNPREPARED, "changed", () -> node.execute(insert, ofInt(1)));
  }

  @Test
  void metadataIsLeftOutOnlyWhileTheClientsCopyIsRight() {
    Prepared before = node.prepare("SELECT * FROM t");
    assertThat(skippingMetadata(before).columns()).isNull();

    node.run("ALTER TABLE t ADD a int");
    Prepared after = node.prepare("SELECT * FROM t");

    Rows corrected = skippingMetadata(before);
    assertThat(corrected.columns().size()).isEqualTo(5);
    assertThat(corrected.newMetadataId())
        .isEqualTo(after.resultMetadataId())
        .isNotEqualTo(before.resultMetadataId());
  }

  @Test
  void aConditionalResultAlwaysDescribesItself() {
    Rows rows = skippingMetadata(node.prepare("UPDATE t SET v = 1 WHERE k = 1 IF v = 0"));

    assertThat(rows.columns().specs())
        .extracting(ColumnSpec::name)
        .containsExactly("[applied]", "v");
    assertThat(rows.newMetadataId()).isNull();
  }

  @Test
  void anIdDependsOnTheKeyspaceOnlyIfTheTextDoes() {
    node.run(
        "CREATE KEYSPACE two WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    node.run("CREATE TABLE two.t (k int PRIMARY KEY)");
    Prepared qualified = node.prepare("SELECT k FROM ks.t");
    Prepared bare = node.prepare("SELECT k FROM t");

    Prepared elsewhere = (Prepared) node.send(new Request.Prepare("SELECT k FROM t", "two"));
    node.run("USE two");

    assertThat(node.prepare("SELECT k FROM ks.t").id()).isEqualTo(qualified.id());
    assertThat(ints(node.execute(bare))).containsExactly(1);
    assertThat(ints(node.execute(elsewhere))).isEmpty();
  }

  @Test
  void aFloodOfStatementsPushesOutIdleOnesButNotOneInUse() {
    Prepared idle = node.prepare("SELECT k FROM t");
    Prepared busy = node.prepare("SELECT v FROM t");
    for (int i = 0; i < 40; i++) {
      node.prepare(
          "SELECT k FROM t LIMIT " + (i + 1) + " ".repeat(PreparedStatements.MAX_BYTES / 16 / 32));
      assertThat(ints(node.execute(busy))).containsExactly(10);
    }

    assertRefused(ErrorCode.UNPREPARED, "not prepared", () -> node.execute(idle));
  }

  @Test
  void namedValuesComeInAnyOrderAndServeEveryMarkerOfTheirName() {
    String cql = "INSERT INTO t (k, v) VALUES (:n, :n) USING TTL :life";
    node.send(
        new Request.Query(
            cql, TestNode.options(List.of("life", "n"), false, 0, null, ofInt(0), ofInt(7))));

    assertThat(ints(node.run("SELECT v FROM t WHERE k = 7"))).containsExactly(7);
    assertRefused(
        ErrorCode.INVALID,
        "No value is named life",
        () ->
            node.send(
                new Request.Query(cql, TestNode.options(List.of("n"), false, 0, null, ofInt(7)))));
  }

  @Test
  void badValuesAreRefusedByName() {
    assertRefused(
        ErrorCode.INVALID,
        "1 markers, but 0 values",
        () -> node.run("SELECT * FROM t WHERE k = ?"));
    assertRefused(
        ErrorCode.INVALID,
        "Bad value for v",
        () -> node.run("UPDATE t SET v = ? WHERE k = 1", new byte[3]));
    assertRefused(
        ErrorCode.INVALID,
        "Bad value for s",
        () -> node.run("UPDATE t SET s = ? WHERE k = 1", ofInt(Integer.MAX_VALUE)));
  }

  @Test
  void onlyTheListOfAConditionMayHoldNull() {
    byte[] list = Composites.nullableList(new byte[][] {ofInt(5), null});

    node.run("UPDATE t SET v = 20 WHERE k = 2 IF v IN ?", list);

    assertThat(ints(node.run("SELECT v FROM t WHERE k = 2"))).containsExactly(20);
    assertRefused(
        ErrorCode.INVALID,
        "cannot hold null",
        () -> node.run("SELECT v FROM t WHERE k IN ?", list));
  }

  @Test
  void aBoundSetIsSortedBeforeItIsStoredOrCompared() {
    node.run(
        "UPDATE t SET s = ? WHERE k = 1",
        new SetType(INT, true).join(List.of(ofInt(2), ofInt(-1), ofInt(2))));

    assertThat(ints(node.run("SELECT k FROM t WHERE s = {-1, 2} ALLOW FILTERING")))
        .containsExactly(1);
  }

  @Test
  void aBatchRequestMixesTextAndPreparedStatementsAndIsAllOrNothing() {
    Request.Batch.Entry prepared =
        new Request.Batch.Entry(
            null, node.prepare("INSERT INTO t (k) VALUES (?)").id(), new byte[][] {ofInt(2)});

    assertRefused(
        ErrorCode.INVALID,
        "cannot be null",
        () -> batch(prepared, entry("INSERT INTO t (k) VALUES (null)")));
    assertRefused(
        ErrorCode.INVALID, "only INSERT", () -> batch(prepared, entry("SELECT * FROM t")));
    assertThat(ints(node.run("SELECT k FROM t"))).containsExactly(1);

    batch(prepared, entry("INSERT INTO t (k) VALUES (?)", ofInt(3)));
    assertThat(ints(node.run("SELECT k FROM t"))).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void onlyABatchOverSeveralPartitionsIsLimitedInSize() {
    batch(blob(1, 40_000), blob(1, 40_000));
    assertThat(node.warnings).isEmpty();

    batch(blob(1, 4_000), blob(2, 4_000));
    assertThat(node.warnings).singleElement().asString().contains("2 partitions");

    assertRefused(
        ErrorCode.INVALID, "the limit is 51200", () -> batch(blob(1, 40_000), blob(2, 40_000)));
  }

  @Test
  void aggregatesOverManyPartitionsAndWideUnloggedBatchesWarn() {
    node.run("SELECT count(*) FROM t WHERE k = 1");
    assertThat(node.warnings).isEmpty();
    node.run("SELECT count(*) FROM t");
    assertThat(node.warnings).singleElement().asString().contains("whole table");
    node.run("SELECT count(*) FROM t WHERE k IN (1, 2)");
    assertThat(node.warnings).singleElement().asString().contains("IN");
    node.run(
        "BEGIN UNLOGGED BATCH UPDATE t SET v = 1 WHERE k IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) APPLY BATCH");
    assertThat(node.warnings).singleElement().asString().contains("unlogged batch over 11");
  }

  @Test
  void eachRunChecksThePermissionsThatItsStatementNeeds() {
    node.propose(new RoleChange.Create("admin", false, true, true, null, null));
    node.client.logIn("admin");
    node.run("CREATE ROLE clerk");
    node.run("GRANT MODIFY ON t TO clerk");
    Prepared select = node.prepare("SELECT * FROM t");
    node.client.logIn("clerk");

    node.run("INSERT INTO t (k) VALUES (2)");
    assertThat(((Rows) node.run("SELECT key FROM system.local")).rowCount()).isOne();
    assertRefused(ErrorCode.UNAUTHORIZED, "no SELECT", () -> node.execute(select));
    assertRefused(
        ErrorCode.UNAUTHORIZED, "no SELECT", () -> node.run("DELETE FROM t WHERE k = 1 IF v = 0"));
    assertRefused(
        ErrorCode.UNAUTHORIZED,
        "no SELECT",
        () -> batch(entry("INSERT INTO t (k) VALUES (1) IF NOT EXISTS")));
  }

  @Test
  void systemTablesTakeNoWrites() {
    assertRefused(
        ErrorCode.UNAUTHORIZED,
        "read-only",
        () -> node.run("DELETE FROM system.local WHERE key = 'local'"));
  }

  @Test
  void generatedTimeUuidsRiseAndTellTheNodesTime() {
    byte[][] row =
        ((Rows) node.run("SELECT now(), now(), currentTimestamp(), uuid(), uuid() FROM t"))
            .toList()
            .get(0);

    assertThat(TIMEUUID.compare(row[0], row[1])).isNegative();
    assertThat(Times.toMillis(TIMEUUID, row[0]))
        .isEqualTo(Values.asLong(row[2]))
        .isGreaterThanOrEqualTo(SimProcess.START_MICROS / 1_000);
    assertThat(row[3]).isNotEqualTo(row[4]);
  }

  private Rows skippingMetadata(Prepared statement) {
    QueryOptions options = TestNode.options(List.of(), true, 0, null);
    return (Rows)
        node.send(new Request.Execute(statement.id(), statement.resultMetadataId(), options));
  }

  private void batch(Request.Batch.Entry... entries) {
    node.send(
        new Request.Batch(
            Request.Batch.Type.LOGGED, List.of(entries), QueryOptions.of(Consistency.ONE)));
  }

  private static Request.Batch.Entry entry(String cql, byte[]... values) {
    return new Request.Batch.Entry(cql, null, values);
  }

  private static Request.Batch.Entry blob(int key, int size) {
    return entry("INSERT INTO t (k, b) VALUES (?, ?)", ofInt(key), new byte[size]);
  }
}
