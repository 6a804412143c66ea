package io.colonnade.it.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.colonnade.driver.AuthException;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.driver.Tls;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.Security;
import io.colonnade.servers.Cassandra;
import io.colonnade.servers.Identity;
import io.colonnade.servers.ProcessCluster;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our driver against each server, with TLS, client certificates, passwords and grants all on. */
@ParameterizedClass(name = "on {0}")
@ValueSource(strings = {"node", "cassandra"})
class SecuredServerTest {
  private static final Certificates CERTIFICATES = Certificates.shared();
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static AutoCloseable server;
  private static String contactPoint;
  private static Session admin;
  private static Session ann;

  @Parameter String kind;

  @BeforeParameterizedClassInvocation
  static void start(String kind) {
    admin = kind.equals("node") ? startNode() : startCassandra();
    admin.keyspace("shop").createIfAbsent(Replication.factor(1));
    admin.execute("CREATE TABLE shop.item (k int PRIMARY KEY, v int)");
    admin.execute("CREATE TABLE shop.secret (k int PRIMARY KEY, v int)");
    admin.execute("CREATE ROLE ann WITH LOGIN = true AND PASSWORD = '合い言葉'");
    ann = as("ann", "合い言葉").build();
  }

  private static Session startNode() {
    Path certificate = CERTIFICATES.server().certificate();
    Path key = CERTIFICATES.server().privateKey();
    Path trustedClients = CERTIFICATES.client().certificate();
    Path trustedPeers = certificate;
    String password = "the first password";
    Security security =
        Security.none()
            .withPasswords("admin", password)
            .withClientTls(certificate, key)
            .withClientCertificates(trustedClients)
            .withPeerTls(certificate, key, trustedPeers);
    LocalCluster cluster = LocalCluster.builder().nodes(2).security(security).start();
    server = cluster;
    contactPoint = cluster.contactPoint();
    return as("admin", password).build();
  }

  private static Session startCassandra() {
    assumeTrue(Cassandra.runsOnThisJdk(), "Cassandra 5.0 runs on no JDK after 17.");
    ProcessCluster cluster =
        Cassandra.builder()
            .tunedForTests()
            .passwordAuthentication()
            .yaml("permissions_validity", "0ms")
            .yaml("roles_validity", "0ms")
            .mutualTls(CERTIFICATES.server(), CERTIFICATES.client())
            .start();
    server = cluster;
    contactPoint = cluster.contactPoint();
    return as(Cassandra.SUPERUSER, Cassandra.SUPERUSER).build();
  }

  @AfterParameterizedClassInvocation
  static void stop() throws Exception {
    try (AutoCloseable stopped = server;
        Session first = admin;
        Session second = ann) {
      server = null;
    }
  }

  private static SessionBuilder as(String role, String password) {
    return reaching(contactPoint, presenting(CERTIFICATES.client())).credentials(role, password);
  }

  private static SessionBuilder reaching(String address, Tls tls) {
    return Session.builder()
        .contactPoints(address)
        .tls(tls)
        .connectTimeout(PATIENCE)
        .defaults(RequestTimeout.of(PATIENCE));
  }

  private static Tls presenting(Identity identity) {
    return Tls.trusting(CERTIFICATES.server().certificate())
        .withClientCertificate(identity.keyStore(), Identity.PASSWORD);
  }

  @Test
  void theRightCertificatesAndPasswordOpenASession() {
    Path authority = CERTIFICATES.server().certificate();
    Path keyStore = CERTIFICATES.client().keyStore();
    String keyStorePassword = Identity.PASSWORD;
    String password = "合い言葉";

    Session session =
        Session.builder()
            .contactPoints(contactPoint)
            .tls(Tls.trusting(authority).withClientCertificate(keyStore, keyStorePassword))
            .credentials("ann", password)
            .build();

    try (session) {
      assertThat(session.execute("SELECT key FROM system.local")).hasSize(1);
    }
  }

  @Test
  void aWrongOrMissingPasswordIsRefused() {
    assertThatThrownBy(() -> as("ann", "guess").build())
        .isInstanceOf(AuthException.class)
        .hasMessageNotContaining("guess");
    assertThatThrownBy(() -> as("nobody", "合い言葉").build()).isInstanceOf(AuthException.class);
    assertThatThrownBy(() -> reaching(contactPoint, presenting(CERTIFICATES.client())).build())
        .isInstanceOf(AuthException.class);
  }

  @Test
  void aServerThatIsNotTrustedOrHasAnotherNameIsRefused() {
    Tls good = presenting(CERTIFICATES.client());
    Tls trustingAnother =
        Tls.trusting(CERTIFICATES.stranger().certificate())
            .withClientCertificate(CERTIFICATES.client().keyStore(), Identity.PASSWORD);

    assertRefused(reaching(contactPoint.replace("127.0.0.1", "localhost"), good), "localhost");
    assertRefused(reaching(contactPoint, trustingAnother), "PKIX");
  }

  @Test
  void aClientWithoutTlsOrTheRightCertificateIsRefused() {
    assertRefused(Session.builder().contactPoints(contactPoint), contactPoint);
    assertRefused(
        reaching(contactPoint, Tls.trusting(CERTIFICATES.server().certificate())), contactPoint);
    assertRefused(reaching(contactPoint, presenting(CERTIFICATES.stranger())), contactPoint);
  }

  private static void assertRefused(SessionBuilder builder, String cause) {
    assertThatThrownBy(() -> builder.credentials("ann", "合い言葉").build().close())
        .isInstanceOf(ColonnadeException.class)
        .hasMessageContaining(cause);
  }

  /** The superuser runs each statement too, so a plan that is already cached is checked as well. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT ON shop.item             | SELECT * FROM shop.item
          SELECT ON KEYSPACE shop         | SELECT * FROM shop.secret WHERE k = 1
          MODIFY ON shop.item             | DELETE FROM shop.item WHERE k = 1
          MODIFY ON ALL KEYSPACES         | INSERT INTO shop.item JSON '{"k": 1}'
          SELECT, MODIFY ON shop.item     | UPDATE shop.item SET v = 1 WHERE k = 1 IF v = 2
          ALTER ON shop.item              | ALTER TABLE shop.item WITH comment = 'mine'
          CREATE ON KEYSPACE shop         | CREATE TABLE IF NOT EXISTS shop.item (k int PRIMARY KEY)
          DROP ON KEYSPACE shop           | DROP TABLE IF EXISTS shop.gone
          DESCRIBE ON ALL ROLES           | LIST ALL PERMISSIONS
          """)
  void aStatementNeedsItsGrantAndStopsWorkingWhenThatIsRevoked(String grant, String statement) {
    admin.execute(statement);
    assertDenied(statement);

    admin.execute("GRANT " + grant + " TO ann");
    try {
      ann.execute(statement);
    } finally {
      admin.execute("REVOKE " + grant + " FROM ann");
    }

    assertDenied(statement);
  }

  @Test
  void aGrantReachesNoFurtherThanItsTableAndPermission() {
    admin.execute("GRANT MODIFY ON shop.item TO ann");
    try {
      ann.execute("UPDATE shop.item SET v = ? WHERE k = ?", 1, 7);

      assertDenied("SELECT * FROM shop.item");
      assertDenied("UPDATE shop.item SET v = 1 WHERE k = 7 IF v = 2");
      assertDenied("TRUNCATE shop.secret");
      assertDenied(
          "BEGIN BATCH DELETE FROM shop.item WHERE k = 7; DELETE FROM shop.secret WHERE k = 7;"
              + " APPLY BATCH");
      assertThat(admin.execute("SELECT v FROM shop.item WHERE k = 7")).hasSize(1);
    } finally {
      admin.execute("REVOKE MODIFY ON shop.item FROM ann");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GRANT SELECT ON shop.secret TO ann",
        "ALTER ROLE ann WITH SUPERUSER = true",
        "CREATE ROLE eve WITH LOGIN = true",
        "DROP KEYSPACE shop"
      })
  void aRoleCannotRaiseItself(String statement) {
    assertDenied(statement);
  }

  private static void assertDenied(String statement) {
    assertThatThrownBy(() -> ann.execute(statement), statement).isInstanceOf(AuthException.class);
  }
}
