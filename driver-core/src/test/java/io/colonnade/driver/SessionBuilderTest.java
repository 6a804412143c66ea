package io.colonnade.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Throwables;
import io.colonnade.servers.FreePorts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionBuilderTest {
  @Test
  void aUriGivesUserHostsKeyspaceAndOptionsAndItsPasswordIsNeverShown() {
    SessionBuilder builder =
        Session.builder()
            .uri(
                " colonnade://ann:p%40ss+word@one,two:1,[::1]:2/shop?consistency=one&timeout=5s&tls=true ");

    assertThat(builder)
        .hasToString("colonnade://ann@one:9042,two:1,[::1]:2/shop?consistency=ONE&tls=true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      colonnade://ann:secret@host?consistancy=ONE  | consistency
      colonnade://ann:secret@host?consistency=MOST | QUORUM
      colonnade://ann:secret@host?timeout=5        | 500ms
      colonnade://ann:secret@host?tls=yes          | true or false
      colonnade://ann:secret@host:port             | host:9042
      colonnade://ann:secret%@host                 | %25
      colonnade://ann:secret/x@host                | Percent-encode
      colonnade://ann:x@secret@host                | Percent-encode
      cassandra://ann:secret@host                  | colonnade://
      host:70000                                   | host:9042
      one,,two                                     | host:9042
      """)
  void aMistakeIsExplainedWithoutThePassword(String text, String hint) {
    Throwable failure =
        catchThrowableOfType(
            IllegalArgumentException.class, () -> Session.builder().contactPoints(text));

    assertThat(failure).hasMessageContaining(hint);
    assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain("secret");
  }

  @Test
  void settingsAreCheckedWhenTheyAreSet() {
    assertThatThrownBy(() -> Session.builder().maxRequests(0)).hasMessageContaining("maxRequests");
    assertThatThrownBy(() -> Session.builder().cursorKey(new byte[3])).hasMessageContaining("16");
    assertThatThrownBy(() -> Session.builder().uri("colonnade://ann@host").build())
        .hasMessageContaining("password");
    assertThatThrownBy(() -> Tls.trusting(Path.of("no-such.pem")))
        .hasMessageContaining("no-such.pem");
  }

  @Test
  void aTtlIsRoundedUpAndZeroIsNotTakenForForever() {
    assertThat(Ttl.of(Duration.ofMillis(1)).seconds()).isEqualTo(1);
    assertThatThrownBy(() -> Ttl.of(Duration.ZERO)).hasMessageContaining("Ttl.NONE");
  }

  @Test
  void aFailureToConnectListsEachContactPointWithItsCause() {
    int port = FreePorts.next();
    SessionBuilder builder =
        Session.builder()
            .contactPoints("nowhere", "closed:" + port)
            .hostResolver(
                name ->
                    name.equals("closed") ? List.of(InetAddress.getLoopbackAddress()) : List.of());

    assertThatThrownBy(builder::build)
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll("nowhere:9042  unknown host", "closed:" + port, "refused");
  }

  @Test
  void aServerThatNeverAnswersFailsTheConnectTimeout() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      SessionBuilder builder =
          Session.builder()
              .contactPoints("127.0.0.1:" + silent.getLocalPort())
              .connectTimeout(Duration.ofMillis(100));

      assertThatThrownBy(builder::build).hasMessageContaining("no answer within 100 ms");
    }
  }
}
