package io.colonnade.node.internal.transport;

import static io.colonnade.node.internal.transport.RawClient.query;
import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.ProtocolVersion.V5;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.LocalCluster;
import io.colonnade.node.Security;
import io.colonnade.node.internal.cql.parse.CqlParser;
import io.colonnade.node.internal.cql.parse.CqlParser.DefinitionContext;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Every kind of statement, by every road, from a role whose grants are all on another keyspace. */
class PermissionsTest {
  private static final String REPLICATION =
      " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

  static final List<String> WRITES =
      List.of(
          "INSERT INTO shop.item (k) VALUES (1)",
          "INSERT INTO shop.item JSON '{\"k\": 1}'",
          "UPDATE shop.item SET v = 1 WHERE k = 1",
          "DELETE FROM shop.item WHERE k = 1");

  static final List<String> GUARDED =
      List.of(
          "SELECT * FROM shop.item",
          "SELECT JSON count(*) FROM shop.item WHERE k = 1",
          "INSERT INTO shop.item (k) VALUES (1) IF NOT EXISTS",
          "UPDATE shop.hits SET n = n + 1 WHERE k = 1",
          "BEGIN BATCH DELETE FROM own.item WHERE k = 1 DELETE FROM shop.item WHERE k = 1 APPLY BATCH",
          "CREATE KEYSPACE other" + REPLICATION,
          "CREATE KEYSPACE IF NOT EXISTS shop" + REPLICATION,
          "ALTER KEYSPACE shop" + REPLICATION,
          "DROP KEYSPACE shop",
          "CREATE TABLE shop.other (k int PRIMARY KEY)",
          "ALTER TABLE shop.item ADD w int",
          "DROP TABLE shop.item",
          "TRUNCATE shop.item",
          "CREATE TYPE shop.size (x int)",
          "ALTER TYPE shop.point ADD y int",
          "DROP TYPE shop.point",
          "CREATE ROLE eve",
          "CREATE USER eve",
          "ALTER ROLE bob WITH PASSWORD = 'mine'",
          "ALTER USER admin WITH PASSWORD 'mine'",
          "ALTER USER ann SUPERUSER",
          "DROP ROLE bob",
          "GRANT SELECT ON shop.item TO ann",
          "GRANT SELECT ON ALL KEYSPACES TO ann",
          "REVOKE SELECT ON shop.item FROM bob",
          "GRANT admin TO ann",
          "GRANT bob TO ann",
          "REVOKE ann FROM bob",
          "LIST ROLES OF bob",
          "LIST ALL PERMISSIONS OF bob",
          "CALL system.repair()");

  private static final List<String> OPEN_TO_ALL = List.of("DESCRIBE SCHEMA", "LIST USERS");

  private static LocalCluster cluster;
  private static RawClient admin;
  private static RawClient ann;

  @BeforeAll
  static void start() throws IOException {
    Security security = Security.none().withPasswords("admin", "secret");
    cluster = LocalCluster.builder().nodes(1).security(security).start();
    admin = logIn("admin");
    for (String cql :
        List.of(
            "CREATE KEYSPACE shop" + REPLICATION,
            "CREATE KEYSPACE own" + REPLICATION,
            "CREATE TABLE shop.item (k int PRIMARY KEY, v int)",
            "CREATE TABLE shop.hits (k int PRIMARY KEY, n counter)",
            "CREATE TABLE own.item (k int PRIMARY KEY, v int)",
            "CREATE TYPE shop.point (x int)",
            "CREATE ROLE ann WITH LOGIN = true AND PASSWORD = 'secret'",
            "CREATE ROLE bob WITH LOGIN = true",
            "GRANT ALL ON KEYSPACE own TO ann")) {
      assertThat(admin.call(query(cql)).response()).as(cql).isInstanceOf(Result.class);
    }
    ann = logIn("ann");
  }

  private static RawClient logIn(String role) throws IOException {
    RawClient client = new RawClient(cluster.node(0).address(), V5);
    client.start(false);
    Request login = new Request.AuthResponse(("\0" + role + "\0secret").getBytes(UTF_8));
    assertThat(client.call(login).response()).isInstanceOf(Response.AuthSuccess.class);
    return client;
  }

  @AfterAll
  static void stop() throws IOException {
    ann.close();
    admin.close();
    cluster.close();
  }

  @ParameterizedTest
  @FieldSource({"GUARDED", "WRITES"})
  void isRefusedAsTextShortOrLongAndByASuperusersPreparedId(String cql) throws IOException {
    Prepared prepared = prepareAsAdmin(cql);

    assertDenied(query(cql));
    assertDenied(query(cql + " ".repeat(100_000)));
    assertDenied(
        new Request.Execute(prepared.id(), prepared.resultMetadataId(), QueryOptions.of(ONE)));
  }

  @ParameterizedTest
  @FieldSource("WRITES")
  void isRefusedBehindAnAllowedMemberOfABatch(String cql) throws IOException {
    byte[][] noValues = {};
    Request.Batch.Entry allowed =
        new Request.Batch.Entry("INSERT INTO own.item (k) VALUES (1)", null, noValues);

    for (Request.Batch.Entry member :
        List.of(
            new Request.Batch.Entry(cql, null, noValues),
            new Request.Batch.Entry(null, prepareAsAdmin(cql).id(), noValues))) {
      assertDenied(
          new Request.Batch(
              Request.Batch.Type.UNLOGGED, List.of(allowed, member), QueryOptions.of(ONE)));
    }
    assertThat(rows("SELECT * FROM own.item").rowCount()).isZero();
  }

  @Test
  void theSchemaIsOpenAndListingsShowOnlyTheCaller() throws IOException {
    assertThat(rows("DESCRIBE SCHEMA").rowCount()).isPositive();
    for (String listing : List.of("LIST USERS", "LIST ROLES")) {
      assertThat(rows(listing).toList())
          .extracting(row -> new String(row[0], UTF_8))
          .containsExactly("ann");
    }
  }

  @Test
  void noKindOfDefinitionInTheGrammarIsLeftOutOfThisTest() {
    Object[] kinds =
        Arrays.stream(CqlParser.class.getDeclaredClasses())
            .filter(type -> type.getSuperclass() == DefinitionContext.class)
            .toArray();

    Stream<Object> tested =
        Stream.concat(GUARDED.stream(), OPEN_TO_ALL.stream())
            .map(cql -> Syntax.parse(cql).statement().definition())
            .filter(Objects::nonNull)
            .map(Object::getClass);

    assertThat(tested).containsOnly(kinds);
  }

  private static Prepared prepareAsAdmin(String cql) throws IOException {
    return (Prepared) admin.call(new Request.Prepare(cql, null)).response();
  }

  private static Rows rows(String cql) throws IOException {
    return (Rows) ann.call(query(cql)).response();
  }

  private static void assertDenied(Request request) throws IOException {
    assertThat(ann.call(request).error().code()).isEqualTo(ErrorCode.UNAUTHORIZED);
  }
}
