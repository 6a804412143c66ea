package io.colonnade.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.env.SystemClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminPortTest {
  private static LocalCluster cluster;
  private static InetSocketAddress admin;

  @BeforeAll
  static void start() {
    cluster =
        LocalCluster.builder()
            .nodes(3)
            .configure((settings, index) -> settings.adminPort(0).rack("<b>{{node}}$1"))
            .start();
    cluster.node(2).stop();
    admin = cluster.node(0).adminAddress().orElseThrow();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void aServingNodeIsAliveAndReady() throws IOException {
    assertThat(get(admin, "/health")).startsWith("HTTP/1.1 200").endsWith("alive\n");
    assertThat(get(admin, "/ready?probe=1")).startsWith("HTTP/1.1 200").endsWith("ready\n");
  }

  @Test
  void aNodeThatIsStillJoiningIsAliveButNotReady(@TempDir Path folder) throws IOException {
    try (ServerSocket silentSeed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      NodeSettings settings =
          NodeSettings.builder()
              .data(folder)
              .port(0)
              .peerPort(0)
              .adminPort(0)
              .seeds(List.of("127.0.0.1:" + silentSeed.getLocalPort()))
              .build();
      try (Node joining = Node.launch(settings, new SystemClock(), network -> network)) {
        InetSocketAddress address = joining.adminAddress().orElseThrow();

        assertThat(get(address, "/health")).startsWith("HTTP/1.1 200");
        assertThat(get(address, "/ready")).startsWith("HTTP/1.1 503");
        assertThat(get(address, "/")).contains("Colonnade joining");
      }
    }
  }

  @Test
  void metricsCountStatementsErrorsAndMembers() throws IOException {
    try (Socket client = connect(cluster.node(0).address())) {
      String startup = "040000010100000014 0001 000b43514c5f56455253494f4e 0003332e30";
      String badQuery = "040000020700000008 0000000158 0001 00";
      client
          .getOutputStream()
          .write(HexFormat.of().parseHex((startup + badQuery).replace(" ", "")));
      assertThat(client.getInputStream().readNBytes(22)).endsWith(0x00, 0x00, 0x20, 0x00);

      assertThat(get(admin, "/metrics"))
          .contains(
              "# TYPE colonnade_request_duration_seconds histogram\n",
              "colonnade_request_duration_seconds_bucket{le=\"+Inf\"} 1\n",
              "colonnade_request_errors_total{error=\"syntax_error\"} 1.0\n",
              "colonnade_client_connections 1.0\n",
              "colonnade_members 3.0\n",
              "colonnade_members_up 2.0\n",
              "jvm_memory_used_bytes");
    }
  }

  @Test
  void thePageShowsEveryNodeAndKeepsNamesAsText() throws IOException {
    String page = get(admin, "/");

    assertThat(page)
        .contains("2 of 3 up", cluster.node(2).contactPoint() + "<td class='down'>")
        .contains("&lt;b&gt;{{node}}$1")
        .doesNotContain("<b>{{");
    double shares =
        Pattern.compile("'number'>([\\d.]+)%")
            .matcher(page)
            .results()
            .mapToDouble(share -> Double.parseDouble(share.group(1)))
            .sum();
    assertThat(shares).isBetween(99.8, 100.2);
  }

  @Test
  void allElseIsRefused() throws IOException {
    assertThat(get(admin, "/../etc")).startsWith("HTTP/1.1 404");
    assertThat(send(admin, "POST / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 405");
    assertThat(send(admin, "nonsense\r\n\r\n")).startsWith("HTTP/1.1 400");
    assertThat(send(admin, "HEAD /health HTTP/1.1\r\n\r\n")).endsWith("\r\n\r\n");
  }

  @Test
  void withPasswordsOnOnlyHealthAndReadinessAreOpen() throws IOException {
    try (LocalCluster secured =
        LocalCluster.builder()
            .security(Security.none().withPasswords("admin", "pass:wörd"))
            .configure((settings, index) -> settings.adminPort(0))
            .start()) {
      InetSocketAddress address = secured.node(0).adminAddress().orElseThrow();

      assertThat(get(address, "/ready")).startsWith("HTTP/1.1 200");
      for (String path : List.of("/", "/metrics")) {
        assertThat(get(address, path)).startsWith("HTTP/1.1 401").contains("Basic realm");
        assertThat(getAs(address, path, "admin:wrong")).startsWith("HTTP/1.1 401");
        assertThat(getAs(address, path, "admin:pass:wörd")).startsWith("HTTP/1.1 200");
      }
    }
  }

  private static String get(InetSocketAddress address, String path) throws IOException {
    return send(address, "GET " + path + " HTTP/1.1\r\n\r\n");
  }

  private static String getAs(InetSocketAddress address, String path, String login)
      throws IOException {
    String encoded = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    return send(
        address, "GET " + path + " HTTP/1.1\r\nAuthorization: Basic " + encoded + "\r\n\r\n");
  }

  private static String send(InetSocketAddress address, String request) throws IOException {
    try (Socket socket = connect(address)) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static Socket connect(InetSocketAddress address) throws IOException {
    return new Socket(address.getAddress(), address.getPort());
  }
}
