package io.colonnade.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a node checks before it binds anything. No socket is opened here. */
class SecurityTest {
  private static final InetAddress EXPOSED = InetAddresses.forString("192.0.2.1");
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir Path folder;

  @Test
  void loopbackNeedsNoProtection() {
    assertThat(Security.none().open(LOOPBACK).requiresLogin()).isFalse();
    assertThat(Security.none().open(InetAddresses.forString("::1")).clientTls()).isNull();
  }

  @Test
  void anyOtherAddressNeedsAllOfItAndTheRefusalNamesWhatIsMissing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Security.none().open(EXPOSED))
        .withMessageContainingAll(
            "192.0.2.1 without password authentication, client TLS, peer TLS.", "--insecure");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Security.none().withPasswords().withClientTls(folder, folder).open(EXPOSED))
        .withMessageContaining("without peer TLS.");
  }

  @Test
  void insecureLiftsTheRuleAndKeepsWhatIsOn() {
    assertThat(Security.none().withPasswords().allowInsecure().open(EXPOSED).requiresLogin())
        .isTrue();
  }

  @Test
  void unusableSettingsAreNamed() throws IOException {
    Path missing = folder.resolve("node.crt");
    Path notPem = Files.writeString(folder.resolve("notes.txt"), "no certificate");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Security.none().withClientTls(missing, missing).open(LOOPBACK))
        .withMessageContaining(missing + " is not a readable file");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Security.none().withClientTls(notPem, notPem).open(LOOPBACK))
        .withMessageContainingAll("notes.txt", "must be PEM");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Security.none().withClientCertificates(notPem).open(LOOPBACK))
        .withMessageContaining("need client TLS");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Security.none().withPasswords("admin", ""))
        .withMessageContaining("1 to 72 bytes");
  }
}
