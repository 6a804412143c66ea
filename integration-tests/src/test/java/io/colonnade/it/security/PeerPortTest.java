package io.colonnade.it.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.Session;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.Security;
import io.colonnade.servers.Identity;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Only a node with a trusted certificate gets past the peer port. */
class PeerPortTest {
  private static final Certificates CERTIFICATES = Certificates.shared();
  private static final Identity NODE = CERTIFICATES.server();

  @Test
  void strangersCannotJoinAndATrustedNodeCan() {
    try (LocalCluster cluster = LocalCluster.builder().security(peer(NODE, NODE)).start()) {
      assertCannotJoin(cluster, Security.none());
      assertCannotJoin(cluster, peer(CERTIFICATES.stranger(), NODE));

      cluster.addNode();

      try (Session session = Session.connect(cluster.contactPoint())) {
        assertThat(session.execute("SELECT peer FROM system.peers_v2")).hasSize(1);
      }
    }
  }

  @Test
  void aNodeWillNotTalkToATrustedCertificateOfAnotherAddress() {
    Security elsewhere = peer(CERTIFICATES.client(), CERTIFICATES.client());
    try (LocalCluster cluster = LocalCluster.builder().security(elsewhere).start()) {
      assertCannotJoin(cluster, elsewhere);
    }
  }

  @Test
  void aKeyThatIsNotTheCertificatesOwnIsRefusedAtTheStart() {
    Security mixedUp =
        Security.none()
            .withPeerTls(
                NODE.certificate(), CERTIFICATES.stranger().privateKey(), NODE.certificate());

    assertThatIllegalArgumentException()
        .isThrownBy(() -> LocalCluster.builder().security(mixedUp).start().close())
        .withMessageContaining("the certificate's own key");
  }

  private static Security peer(Identity own, Identity trusted) {
    return Security.none().withPeerTls(own.certificate(), own.privateKey(), trusted.certificate());
  }

  private static void assertCannotJoin(LocalCluster cluster, Security security) {
    assertThatThrownBy(
            () ->
                cluster.addNode(
                    settings -> settings.security(security).seedTimeout(Duration.ofMillis(1500))))
        .hasMessageContaining("seed");
  }
}
