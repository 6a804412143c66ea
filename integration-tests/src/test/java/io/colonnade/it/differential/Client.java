package io.colonnade.it.differential;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.google.common.net.HostAndPort;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The Apache driver, connected to one server, in a keyspace that lasts as long as it does. */
final class Client implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int MAX_PAGES = 10_000;

  private final CqlSession session;
  private final String keyspace;
  private volatile Node coordinator;

  Client(String contactPoint, String keyspace, int replicas) {
    this.keyspace = keyspace;
    this.session = sessionTo(contactPoint).build();
    session.execute(
        "CREATE KEYSPACE %s WITH replication = {'class': 'SimpleStrategy', 'replication_factor': %d}"
            .formatted(keyspace, replicas));
    session.execute("USE " + keyspace);
  }

  /** A name for the keyspace that is the same on both servers, and new to a shared one. */
  static String newKeyspace() {
    return "schema_" + UUID.randomUUID().toString().substring(0, 8);
  }

  static CqlSessionBuilder sessionTo(String contactPoint) {
    return CqlSession.builder()
        .addContactPoint(address(contactPoint))
        .withLocalDatacenter("datacenter1")
        .withConfigLoader(settings());
  }

  private static InetSocketAddress address(String contactPoint) {
    HostAndPort point = HostAndPort.fromString(contactPoint);
    return new InetSocketAddress(point.getHost(), point.getPort());
  }

  private static DriverConfigLoader settings() {
    return DriverConfigLoader.programmaticBuilder()
        .withString(DefaultDriverOption.PROTOCOL_VERSION, "V5")
        .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "QUORUM")
        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, PATIENCE)
        .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, PATIENCE)
        .withDuration(DefaultDriverOption.CONNECTION_SET_KEYSPACE_TIMEOUT, PATIENCE)
        .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, PATIENCE)
        .withDuration(DefaultDriverOption.HEARTBEAT_TIMEOUT, PATIENCE)
        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
        .withBoolean(DefaultDriverOption.METADATA_TOKEN_MAP_ENABLED, false)
        .withBoolean(DefaultDriverOption.PREPARE_ON_ALL_NODES, false)
        .withBoolean(DefaultDriverOption.REPREPARE_ENABLED, false)
        .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
        .withBoolean(DefaultDriverOption.REQUEST_WARN_IF_SET_KEYSPACE, false)
        .withInt(DefaultDriverOption.REQUEST_PAGE_SIZE, Step.UNPAGED)
        .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1)
        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
        .build();
  }

  /** Sends all statements from now on to this node. */
  void coordinateThrough(String contactPoint) {
    InetSocketAddress address = address(contactPoint);
    coordinator =
        session.getMetadata().getNodes().values().stream()
            .filter(node -> node.getEndPoint().resolve().equals(address))
            .findAny()
            .orElseThrow();
  }

  /** Runs a statement that must succeed. */
  void execute(String cql) {
    session.execute(cql);
  }

  /** Runs some writes one after another, and then the reads that follow them all at once. */
  CompletableFuture<List<Outcome>> runBurst(List<Step> steps) {
    List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
    CompletableFuture<?> written = CompletableFuture.completedFuture(null);
    for (Step step : steps) {
      CompletableFuture<Outcome> outcome = written.thenCompose(earlier -> run(step));
      outcomes.add(outcome);
      written = step.writes() ? outcome : written;
    }
    return CompletableFuture.allOf(outcomes.toArray(CompletableFuture[]::new))
        .thenApply(done -> outcomes.stream().map(CompletableFuture::join).toList());
  }

  CompletableFuture<Outcome> run(Step step) {
    CompletionStage<Outcome> outcome =
        step.prepared()
            ? session
                .prepareAsync(step.cql())
                .thenCompose(prepared -> run(bind(prepared, step), step, variables(prepared)))
            : run(SimpleStatement.newInstance(step.cql()), step, "");
    return outcome.exceptionally(Outcome::failed).toCompletableFuture();
  }

  private CompletionStage<Outcome> run(Statement<?> statement, Step step, String variables) {
    Statement<?> sent =
        statement
            .setPageSize(step.pageSize())
            .setQueryTimestamp(step.timestamp())
            .setNowInSeconds(step.nowInSeconds())
            .setNode(coordinator);
    return session
        .executeAsync(sent)
        .thenCompose(page -> readPages(page, 1, step, variables, new ArrayList<>()));
  }

  private static CompletionStage<Outcome> readPages(
      AsyncResultSet page, int number, Step step, String variables, List<Row> rows) {
    if ((step.pageSize() != Step.UNPAGED && !step.writes() && page.remaining() > step.pageSize())
        || number > MAX_PAGES) {
      throw new IllegalStateException("Page " + number + " has " + page.remaining() + " rows");
    }
    page.currentPage().forEach(rows::add);
    return page.hasMorePages()
        ? page.fetchNextPage()
            .thenCompose(next -> readPages(next, number + 1, step, variables, rows))
        : CompletableFuture.completedFuture(Outcome.of(variables, page, rows));
  }

  private static String variables(PreparedStatement prepared) {
    return Outcome.describe(prepared.getVariableDefinitions())
        + " routed by "
        + prepared.getPartitionKeyIndices()
        + " ";
  }

  /** A literal that is not of its marker's type fails here, as it does for the other server. */
  private static Statement<?> bind(PreparedStatement prepared, Step step) {
    BoundStatementBuilder bound = prepared.boundStatementBuilder();
    for (int i = 0; i < Math.min(step.values().size(), bound.size()); i++) {
      String literal = step.values().get(i);
      if (!literal.equals(Step.UNSET)) {
        bound =
            bound.setBytesUnsafe(
                i, encode(literal, bound.codecRegistry().codecFor(bound.getType(i)), bound));
      }
    }
    return bound.build();
  }

  private static ByteBuffer encode(
      String literal, TypeCodec<Object> codec, BoundStatementBuilder bound) {
    // The driver takes a field's name as it stands, quotes and all.
    return codec.encode(codec.parse(literal.replace("\"F1\":", "F1:")), bound.protocolVersion());
  }

  @Override
  public void close() {
    try (session) {
      // Cassandra flushes each table first, which after a long run takes a while.
      session.execute(
          SimpleStatement.newInstance("DROP KEYSPACE " + keyspace)
              .setTimeout(PATIENCE.multipliedBy(10)));
    }
  }
}
