package io.colonnade.it.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.Batch;
import io.colonnade.driver.BulkResult;
import io.colonnade.driver.Codec;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.ExecutionInfo;
import io.colonnade.driver.Page;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.driver.Statement;
import io.colonnade.driver.Ttl;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** The code that the driver's pages of the manual show. */
@OnBothServers
class GuideTest {
  record Money(long cents) {}

  @Parameter Server server;
  @AutoClose private Session session;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    server
        .session()
        .execute(
            "CREATE TABLE "
                + server.keyspace()
                + ".item (code text PRIMARY KEY, name text, price bigint)");
  }

  @BeforeEach
  void connect() {
    session =
        Session.builder()
            .contactPoints(server.contactPoint())
            .keyspace(server.keyspace())
            .defaults(server.session().options())
            .build();
    session.execute("INSERT INTO item (code, name, price) VALUES (?, ?, ?)", "RX", "Radio", 4800);
  }

  @Test
  void connecting() {
    String contactPoint = server.contactPoint();
    String keyspace = server.keyspace();
    try (Session session =
        Session.builder()
            .contactPoints(contactPoint)
            .keyspace(keyspace)
            .defaults(ConsistencyLevel.QUORUM, RequestTimeout.of(Duration.ofSeconds(30)))
            .logSlowRequests(Duration.ofSeconds(5))
            .build()) {
      assertThat(session.options().consistency()).isEqualTo(ConsistencyLevel.QUORUM);
    }
  }

  @Test
  void statements() {
    session.execute("UPDATE item SET price = ? WHERE code = ?", 3900, "RX");
    Row row =
        session.execute("SELECT name, price FROM item WHERE code = ?", "RX").first().orElseThrow();
    long price = row.getLong("price");

    session.execute(Statement.named("DELETE FROM item WHERE code = :code", Map.of("code", "RX")));
    session.execute(
        Batch.of(
            Statement.of("INSERT INTO item (code, name) VALUES (?, ?)", "TV", "Television"),
            Statement.of("INSERT INTO item (code, name) VALUES (?, ?)", "SALE", "Sampler")
                .with(Ttl.of(Duration.ofDays(7)))));
    boolean created =
        session.execute("INSERT INTO item (code) VALUES (?) IF NOT EXISTS", "TV").wasApplied();

    assertThat(price).isEqualTo(3900);
    assertThat(created).isFalse();
  }

  @Test
  void pagesAndBulk() {
    Stream<String> codes = IntStream.range(0, 30).mapToObj(i -> "P" + i);
    BulkResult<Statement> result =
        session.executeAll(
            codes.map(code -> Statement.of("INSERT INTO item (code) VALUES (?)", code)));

    Statement query = Statement.of("SELECT code, name FROM item");
    Page<Row> first = session.page(query, 20, null);
    Page<Row> second = session.page(query, 20, first.next().orElseThrow());

    assertThat(result.succeeded()).isEqualTo(30);
    assertThat(second.items()).hasSizeGreaterThan(10);
  }

  @Test
  void customCodec() {
    SessionBuilder builder =
        Session.builder().contactPoints(server.contactPoint()).keyspace(server.keyspace());
    builder.codec(Codec.of(Money.class, Long.class, Money::cents, Money::new));

    try (Session own = builder.build()) {
      own.execute("UPDATE item SET price = ? WHERE code = ?", new Money(5), "RX");
      assertThat(
              own.execute("SELECT price FROM item WHERE code = ?", "RX")
                  .first()
                  .orElseThrow()
                  .get(0, Money.class))
          .isEqualTo(new Money(5));
    }
  }

  @Test
  void consistency() {
    Session fast = session.with(ConsistencyLevel.ONE);
    ExecutionInfo info = fast.execute("SELECT name FROM item WHERE code = ?", "RX").info();

    assertThat(info.consistency()).isEqualTo(ConsistencyLevel.ONE);
  }

  @Test
  void outcomes() {
    String answer = "saved";
    try {
      session.execute("UPDATE item SET price = ? WHERE code = ?", "free", "RX");
    } catch (ColonnadeException e) {
      answer = e.mayHaveBeenApplied() ? "read it back, or send it again" : "nothing was changed";
    }

    assertThat(answer).isEqualTo("nothing was changed");
  }

  @Test
  void threading() {
    CompletableFuture<Optional<String>> name =
        session
            .executeAsync("SELECT name FROM item WHERE code = ?", "RX")
            .thenApply(result -> result.first().map(row -> row.getString("name")));

    assertThat(name.join()).contains("Radio");
  }
}
