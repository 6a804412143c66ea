package io.colonnade.it.stock;

import static io.colonnade.it.stock.ApacheDriver.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DefaultProtocolVersion;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.datastax.oss.driver.api.core.data.CqlVector;
import com.datastax.oss.driver.api.core.metadata.Metadata;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import com.datastax.oss.driver.api.core.servererrors.AlreadyExistsException;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.SyntaxError;
import com.datastax.oss.driver.api.core.type.DataTypes;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** The stock Apache Java driver, which must not be able to tell the two servers apart. */
@OnBothServers
class JavaDriverTest {
  @ColumnFamily("item")
  record Item(
      @Key String code, String name, int price, @DynamicColumns Map<String, String> extra) {}

  private static CqlSession session;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTable(Server server) {
    session = ApacheDriver.connect(server, ApacheDriver.settings());
    session.execute(
        "CREATE TABLE t (k text, c int, v blob, d duration, e vector<float, 2>, PRIMARY KEY (k, c))");
  }

  @AfterParameterizedClassInvocation
  static void disconnect() {
    session.close();
  }

  @Test
  void withDefaultSettingsItWarnsOfNothingMapsTheRingAndReadsWhatTheMapperWrote() {
    Mapper.builder(server.session())
        .keyspace(server.keyspace())
        .createSchema(server.replication())
        .build()
        .repository(Item.class)
        .save(new Item("RX", "ラジオ", 4800, Map.of("discount", "10%")));
    Logger driverLog = (Logger) LoggerFactory.getLogger("com.datastax");
    Level level = driverLog.getLevel();
    ListAppender<ILoggingEvent> warnings = new ListAppender<>();
    warnings.start();
    driverLog.setLevel(Level.WARN);
    driverLog.addAppender(warnings);

    CqlSession stock =
        CqlSession.builder()
            .addContactPoint(server.address())
            .withLocalDatacenter("datacenter1")
            .build();
    try {
      String select = "SELECT token(code), name, price, extra FROM %s.item WHERE code = 'RX'";
      Row row =
          stock
              .execute(
                  SimpleStatement.newInstance(select.formatted(server.keyspace()))
                      .setConsistencyLevel(ConsistencyLevel.ALL)
                      .setTimeout(PATIENCE))
              .one();

      assertThat(row.getString("name")).isEqualTo("ラジオ");
      assertThat(row.getInt("price")).isEqualTo(4800);
      assertThat(row.getMap("extra", String.class, String.class))
          .isEqualTo(Map.of("discount", "10%"));
      assertThat(stock.getContext().getProtocolVersion()).isEqualTo(DefaultProtocolVersion.V5);
      assertRingIsMapped(stock.getMetadata(), row);
      assertThat(warnings.list).isEmpty();
    } finally {
      driverLog.detachAppender(warnings);
      driverLog.setLevel(level);
      stock.closeAsync();
    }
  }

  private void assertRingIsMapped(Metadata metadata, Row row) {
    TokenMap ring = metadata.getTokenMap().orElseThrow();
    ByteBuffer key = ByteBuffer.wrap(new byte[] {'R', 'X'});

    assertThat(metadata.getNodes().values())
        .hasSize(server.isCassandra() ? 1 : 3)
        .allMatch(node -> node.getState() == NodeState.UP && !ring.getTokens(node).isEmpty())
        .containsExactlyInAnyOrderElementsOf(ring.getReplicas(server.keyspace(), key));
    assertThat(ring.newToken(key)).isEqualTo(row.getToken(0));
  }

  @ParameterizedTest
  @CsvSource({"V4,none", "V4,lz4", "V5,none", "V5,lz4"})
  void valuesLargeAndSmallCrossInEveryFraming(String version, String compression) {
    byte[] large = new byte[600_000];
    byte[] noise = new byte[200_000];
    new Random(4).nextBytes(noise);
    System.arraycopy(noise, 0, large, 100_000, noise.length);
    CqlDuration duration = CqlDuration.newInstance(1, 2, 3);
    CqlVector<Float> vector = CqlVector.newInstance(0.5f, -1f);
    var settings =
        ApacheDriver.settings()
            .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
            .withString(DefaultDriverOption.PROTOCOL_VERSION, version)
            .withString(DefaultDriverOption.PROTOCOL_COMPRESSION, compression);

    try (CqlSession framed = ApacheDriver.connect(server, settings)) {
      String key = version + compression;
      framed.execute(
          framed
              .prepare("INSERT INTO t (k, c, v, d, e) VALUES (?, 0, ?, ?, ?)")
              .bind(key, ByteBuffer.wrap(large), duration, vector));
      Row row = framed.execute("SELECT v, d, e FROM t WHERE k = :k", Map.of("k", key)).one();

      assertThat(row.getByteBuffer(0)).isEqualTo(ByteBuffer.wrap(large));
      assertThat(row.getCqlDuration(1)).isEqualTo(duration);
      assertThat(row.getVector(2, Float.class)).isEqualTo(vector);
    }
  }

  @Test
  void itBatchesAndPagesPreparedStatements() {
    PreparedStatement insert = session.prepare("INSERT INTO t (c, k) VALUES (?, ?)");
    BatchStatementBuilder batch = new BatchStatementBuilder(BatchType.LOGGED);
    IntStream.range(0, 25).forEach(c -> batch.addStatement(insert.bind(c, "paged")));
    session.execute(batch.build());

    ResultSet rows =
        session.execute(
            session.prepare("SELECT c FROM t WHERE k = ?").bind("paged").setPageSize(10));

    assertThat(insert.getPartitionKeyIndices()).containsExactly(1);
    assertThat(rows.map(row -> row.getInt(0)).all())
        .isEqualTo(IntStream.range(0, 25).boxed().toList());
    assertThat(rows.getExecutionInfos()).hasSize(3);
  }

  @Test
  void aConditionalStatementTellsWhatItFound() {
    PreparedStatement claim =
        session.prepare("INSERT INTO t (k, c, v) VALUES ('claimed', 0, ?) IF NOT EXISTS");
    ByteBuffer first = ByteBuffer.wrap(new byte[] {1});

    assertThat(session.execute(claim.bind(first)).wasApplied()).isTrue();
    ResultSet second = session.execute(claim.bind(ByteBuffer.wrap(new byte[] {2})));

    assertThat(second.wasApplied()).isFalse();
    assertThat(second.one().getByteBuffer("v")).isEqualTo(first);
  }

  @Test
  void itFollowsASchemaChangeThatAnotherClientMade() {
    session.execute("CREATE TABLE grows (k int PRIMARY KEY, z text)");
    session.execute("INSERT INTO grows (k, z) VALUES (1, 'last')");
    PreparedStatement all = session.prepare("SELECT * FROM grows WHERE k = 1");
    ByteBuffer idBefore = all.getResultMetadataId();

    server.session().execute("ALTER TABLE " + server.keyspace() + ".grows ADD a set<int>");

    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(
                        session
                            .getMetadata()
                            .getKeyspace(server.keyspace())
                            .flatMap(keyspace -> keyspace.getTable("grows"))
                            .flatMap(table -> table.getColumn("a")))
                    .hasValueSatisfying(
                        a -> assertThat(a.getType()).isEqualTo(DataTypes.setOf(DataTypes.INT))));
    Row row = session.execute(all.bind()).one();
    assertThat(List.of(row.size(), row.getString("z"))).containsExactly(3, "last");
    assertThat(all.getResultMetadataId()).isNotEqualTo(idBefore);
  }

  @Test
  void errorsAndWarningsArriveAsTheirOwnKinds() {
    assertThatThrownBy(() -> session.execute("SELEKT")).isInstanceOf(SyntaxError.class);
    assertThatThrownBy(() -> session.execute("SELECT nothing FROM t"))
        .isInstanceOf(InvalidQueryException.class);
    assertThatThrownBy(() -> session.execute("CREATE TABLE t (k int PRIMARY KEY)"))
        .isInstanceOf(AlreadyExistsException.class)
        .hasMessageContaining(server.keyspace() + ".t");
    assertThat(session.execute("SELECT count(*) FROM t").getExecutionInfo().getWarnings())
        .isNotEmpty();
  }
}
