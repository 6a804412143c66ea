package io.colonnade.examples.images;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the example as its user does, and tests its server once it has stopped a node. */
class ImageServerTest {
  private static final byte[] PHOTO = new byte[600_000];
  private static final HttpClient http = HttpClient.newHttpClient();
  private static final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private static Pipe keyboard;
  private static FutureTask<Void> example;
  private static URI root;
  private static String etag;

  @BeforeAll
  static void uploadAndThenStopANode() throws Exception {
    keyboard = Pipe.open();
    example =
        new FutureTask<>(
            () -> {
              ImageServerExample.run(
                  new BufferedReader(
                      new InputStreamReader(Channels.newInputStream(keyboard.source()), UTF_8)),
                  new PrintStream(screen, true, UTF_8));
              return null;
            });
    new Thread(example).start();
    awaitScreen("Press Enter to stop");
    root = URI.create(screen.toString(UTF_8).replaceAll("(?s).*(http\\S+/).*", "$1"));

    new Random(1).nextBytes(PHOTO);
    etag = put("images/photo.jpg", "image/jpeg").headers().firstValue("ETag").orElseThrow();
    keyboard.sink().write(ByteBuffer.wrap(new byte[] {'\n'}));
    awaitScreen("Node 2 is stopped");
  }

  @AfterAll
  static void end() throws Exception {
    keyboard.sink().close();
    example.get();
  }

  @Test
  void servesWhatWasUploadedBeforeAndAfterTheNodeStopped() throws Exception {
    assertThat(put("images/later.png", "image/png").statusCode()).isEqualTo(201);

    assertThat(get("images/later.png").body()).isEqualTo(PHOTO);
    HttpResponse<byte[]> photo = get("images/photo.jpg");
    assertThat(photo.body()).isEqualTo(PHOTO);
    assertThat(photo.headers().firstValue("Content-Type")).contains("image/jpeg");
    assertThat(send(request("images/later.png").DELETE()).statusCode()).isEqualTo(204);
    assertThat(get("images/never.png").statusCode()).isEqualTo(404);
  }

  @Test
  void aCachedImageIsNotSentAgain() throws Exception {
    assertThat(get("images/photo.jpg", "If-None-Match", etag).statusCode()).isEqualTo(304);
    assertThat(get("images/photo.jpg", "If-None-Match", "\"old\"").statusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "bytes=262140-262149, 206, 262140, 262150, bytes 262140-262149/600000",
    "bytes=599990-,       206, 599990, 600000, bytes 599990-599999/600000",
    "bytes=-5,            206, 599995, 600000, bytes 599995-599999/600000",
    "bytes=599999-700000, 206, 599999, 600000, bytes 599999-599999/600000",
    "bytes=600000-,       416, 0,      0,      bytes */600000",
    "bytes=9-1,           200, 0,      600000,"
  })
  void servesRanges(String range, int status, int from, int to, String header) throws Exception {
    HttpResponse<byte[]> response = get("images/photo.jpg", "Range", range, "If-Range", etag);

    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.body()).isEqualTo(Arrays.copyOfRange(PHOTO, from, to));
    assertThat(response.headers().firstValue("Content-Range").orElse(null)).isEqualTo(header);
  }

  @Test
  void aRangeOfAnotherVersionGetsTheWholeImage() throws Exception {
    assertThat(get("images/photo.jpg", "Range", "bytes=0-1", "If-Range", "\"old\"").body())
        .isEqualTo(PHOTO);
  }

  @Test
  void theGalleryShowsNamesAsText() throws Exception {
    put("images/%3Cb%3E%22a%20b", "image/gif");

    await()
        .untilAsserted(
            () ->
                assertThat(new String(get("").body(), UTF_8))
                    .contains("/images/sample.png", "src=\"/images/%3Cb%3E%22a%20b\"", "&lt;b>")
                    .doesNotContain("<b>"));
  }

  @Test
  void refusesWhatIsNotAnImageOrNotACursor() throws Exception {
    HttpRequest.Builder page =
        request("images/x").header("Content-Type", "text/html").PUT(BodyPublishers.ofString("<p>"));

    assertThat(send(page).statusCode()).isEqualTo(415);
    assertThat(get("?nonsense").statusCode()).isEqualTo(400);
  }

  private static void awaitScreen(String text) throws Exception {
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> example.isDone() || screen.toString(UTF_8).contains(text));
    if (example.isDone()) {
      example.get();
    }
  }

  private static HttpResponse<byte[]> put(String path, String type) throws Exception {
    return send(request(path).header("Content-Type", type).PUT(BodyPublishers.ofByteArray(PHOTO)));
  }

  private static HttpResponse<byte[]> get(String path, String... headers) throws Exception {
    return send(headers.length == 0 ? request(path) : request(path).headers(headers));
  }

  private static HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(root + path));
  }

  private static HttpResponse<byte[]> send(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), BodyHandlers.ofByteArray());
  }
}
