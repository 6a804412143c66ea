package io.colonnade.it.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.ColumnSchema;
import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.driver.Statement;
import io.colonnade.driver.TableSchema;
import io.colonnade.driver.Trace;
import io.colonnade.driver.Tracing;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.servers.proxy.FaultProxy;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnBothServers
class SchemaTest {
  @Parameter Server server;

  private SessionBuilder behind(FaultProxy proxy) {
    return Session.builder()
        .contactPoints(proxy.contactPoint())
        .addressTranslator(proxy::translate)
        .defaults(server.session().options());
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5})
  void aPreparedStarFollowsAChangeThatTheSessionNeverHeardOf(int version) {
    String table = server.keyspace() + ".star" + version;
    server.session().execute("CREATE TABLE " + table + " (k int PRIMARY KEY, b text)");
    server.session().execute("INSERT INTO " + table + " (k, b) VALUES (1, 'b')");
    String star = "SELECT * FROM " + table + " WHERE k = ?";
    try (FaultProxy proxy = FaultProxy.inFrontOf(server.contactPoint());
        Session deaf = behind(proxy).protocolVersion(version).build()) {
      proxy.dropEvents();
      assertThat(deaf.execute(star, 1).columns()).hasSize(2);

      server.session().execute("ALTER TABLE " + table + " ADD a int");
      // Another client prepares it again, so that the nodes never say "unprepared".
      for (int i = 0; i < 20; i++) {
        server.session().execute(star, i);
      }

      for (int i = 0; i < 3; i++) {
        Row row = deaf.execute(star, 1).first().orElseThrow();
        assertThat(row.getString("b")).isEqualTo("b");
        assertThat(row.isNull("a")).isTrue();
      }
    }
  }

  @Test
  void aStatementFollowsATableThatWasMadeAgainWithOtherTypes() {
    Session session = server.session();
    String table = server.keyspace() + ".again";
    String insert = "INSERT INTO " + table + " (k, v) VALUES (1, ?)";
    session.execute("CREATE TABLE " + table + " (k int PRIMARY KEY, v int)");
    session.execute(insert, 1);

    session.execute("DROP TABLE " + table);
    session.execute("CREATE TABLE " + table + " (k int PRIMARY KEY, v float)");
    session.execute(insert, 2);

    assertThat(session.execute("SELECT v FROM " + table).first().orElseThrow().getFloat(0))
        .isEqualTo(2f);
  }

  @Test
  void valuesBoundForOldTypesAreSentOnlyIfTheyAreStillRight() {
    Session session = server.session();
    String keyspace = server.keyspace();
    String create = "CREATE TABLE " + keyspace + ".grown (k int PRIMARY KEY, v %s)";
    String insert = "INSERT INTO " + keyspace + ".grown (k, v) VALUES (1, ?)";
    session.execute("CREATE TYPE " + keyspace + ".size (width int)");
    session.execute(create.replace("%s", "list<frozen<size>>"));
    try (FaultProxy proxy = FaultProxy.inFrontOf(server.contactPoint());
        Session deaf = behind(proxy).build()) {
      proxy.dropEvents();
      deaf.execute(insert, List.of(Map.of("width", 1)));

      session.execute("ALTER TYPE " + keyspace + ".size ADD height int");
      deaf.execute(insert, List.of(Map.of("width", 2)));
      assertThat(
              session
                  .execute("SELECT toJson(v) FROM " + keyspace + ".grown")
                  .first()
                  .orElseThrow()
                  .getString(0))
          .contains("\"width\": 2");

      session.execute("DROP TABLE " + keyspace + ".grown");
      session.execute(create.replace("%s", "blob"));
      assertThatThrownBy(() -> deaf.execute(insert, List.of(Map.of("width", 3))))
          .hasMessageContaining("changed after");
      deaf.execute(insert, new byte[1]);
    }
  }

  @Test
  void describesAKeyspace() {
    Session session = server.session();
    String keyspace = server.keyspace();
    session.execute("CREATE TYPE " + keyspace + ".point (x int, y int)");
    session.execute(
        "CREATE TABLE "
            + keyspace
            + ".shown (z int, a int, c text, s int STATIC, p frozen<point>,"
            + " PRIMARY KEY ((z, a), c)) WITH CLUSTERING ORDER BY (c DESC) AND default_time_to_live = 9");

    KeyspaceSchema schema = session.schema(keyspace).orElseThrow();
    TableSchema table = schema.table("shown").orElseThrow();
    assertThat(table.columns())
        .containsExactly(
            new ColumnSchema("z", "int", ColumnSchema.Kind.PARTITION_KEY, false),
            new ColumnSchema("a", "int", ColumnSchema.Kind.PARTITION_KEY, false),
            new ColumnSchema("c", "text", ColumnSchema.Kind.CLUSTERING, true),
            new ColumnSchema("p", "frozen<point>", ColumnSchema.Kind.REGULAR, false),
            new ColumnSchema("s", "int", ColumnSchema.Kind.STATIC, false));
    assertThat(table.defaultTtlSeconds()).isEqualTo(9);
    assertThat(schema.userTypes().get("point"))
        .containsExactly(new ColumnInfo("x", "int"), new ColumnInfo("y", "int"));
    assertThat(schema.replication()).containsKey("class");
    assertThat(session.keyspaceNames()).contains(keyspace, "system");
    assertThat(session.schema("no_such_keyspace")).isEmpty();
  }

  @Test
  void tokensEqualTheServersForKeysOfEveryLength() {
    Session session = server.session();
    String keyspace = server.keyspace();
    session.execute("CREATE TABLE " + keyspace + ".single (k blob PRIMARY KEY)");
    session.execute(
        "CREATE TABLE " + keyspace + ".composite (a text, k blob, PRIMARY KEY ((a, k)))");
    Random random = new Random(1);
    for (int length = 1; length <= 50; length++) {
      byte[] key = new byte[length];
      random.nextBytes(key);
      String text = "é".repeat(random.nextInt(20));
      Statement single =
          Statement.of("SELECT token(k) FROM " + keyspace + ".single WHERE k = ?", key);
      Statement composite =
          Statement.of(
              "SELECT token(a, k) FROM " + keyspace + ".composite WHERE k = ? AND a = ?",
              key,
              text);
      session.execute("INSERT INTO " + keyspace + ".single (k) VALUES (?)", key);
      session.execute("INSERT INTO " + keyspace + ".composite (a, k) VALUES (?, ?)", text, key);

      for (Statement query : List.of(single, composite)) {
        assertThat(session.token(query))
            .hasValue(session.execute(query).first().orElseThrow().getLong(0));
      }
    }
  }

  @Test
  void readsATrace() {
    Result traced =
        server
            .session()
            .with(Tracing.ON)
            .execute("SELECT key FROM system.local WHERE key = ?", "local");

    Trace trace = server.session().trace(traced.info().traceId().orElseThrow());
    assertThat(trace.request()).isNotEmpty();
    assertThat(trace.duration()).isPositive();
    assertThat(trace.events()).isNotEmpty();
  }
}
