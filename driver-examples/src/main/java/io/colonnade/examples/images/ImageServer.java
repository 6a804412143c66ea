package io.colonnade.examples.images;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.objects.ObjectInfo;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.driver.objects.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** {@code /} is a gallery, and {@code /images/NAME} takes GET, HEAD, PUT and DELETE. */
final class ImageServer implements AutoCloseable {
  static final String IMAGES = "/images/";

  /** Not SVG or HTML: a browser would run the scripts in them as this site's own. */
  static final List<String> TYPES = List.of("image/png", "image/jpeg", "image/gif", "image/webp");

  private static final long MAX_UPLOAD_BYTES = 100L << 20;
  private static final int PAGE_SIZE = 24;

  private final ObjectStore writes;
  private final ObjectStore reads;
  private final HttpServer http;
  private final ExecutorService threads = Executors.newFixedThreadPool(16);

  private ImageServer(ObjectStore images, HttpServer http) {
    // An upload must survive the loss of a node. A viewer can bear an image that is a moment old.
    this.writes = images.with(ConsistencyLevel.QUORUM);
    this.reads = images.with(ConsistencyLevel.ONE);
    this.http = http;
  }

  /** Listens on a free port of the loopback address, since anyone who reaches it may upload. */
  static ImageServer start(ObjectStore images) throws IOException {
    HttpServer http = HttpServer.create(new InetSocketAddress("localhost", 0), 0);
    ImageServer server = new ImageServer(images, http);
    http.createContext("/", server::handle);
    http.setExecutor(server.threads);
    http.start();
    return server;
  }

  URI uri() {
    return URI.create("http://localhost:" + http.getAddress().getPort() + "/");
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdown();
  }

  private void handle(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    try {
      route(exchange);
    } catch (IllegalArgumentException | InvalidQueryException e) {
      sendText(exchange, 400, "text/plain", String.valueOf(e.getMessage()));
    } catch (ColonnadeException e) {
      sendText(exchange, 503, "text/plain", String.valueOf(e.getMessage()));
    }
    // Not on an IOException: the server then cuts the connection, so no short body looks whole.
    exchange.close();
  }

  private void route(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (path.equals("/")) {
      String cursor = exchange.getRequestURI().getQuery();
      sendText(exchange, 200, "text/html", Gallery.html(reads.page(PAGE_SIZE, cursor)));
    } else if (path.startsWith(IMAGES)) {
      String name = path.substring(IMAGES.length());
      switch (exchange.getRequestMethod()) {
        case "GET", "HEAD" -> download(exchange, name);
        case "PUT" -> upload(exchange, name);
        case "DELETE" -> exchange.sendResponseHeaders(writes.delete(name) ? 204 : 404, -1);
        default -> {
          exchange.getResponseHeaders().set("Allow", "GET, HEAD, PUT, DELETE");
          exchange.sendResponseHeaders(405, -1);
        }
      }
    } else {
      exchange.sendResponseHeaders(404, -1);
    }
  }

  private void upload(HttpExchange exchange, String name) throws IOException {
    String type = String.valueOf(exchange.getRequestHeaders().getFirst("Content-Type"));
    String length = exchange.getRequestHeaders().getFirst("Content-Length");
    if (!TYPES.contains(type)) {
      sendText(exchange, 415, "text/plain", "The Content-Type must be one of " + TYPES + ".");
    } else if (length == null || Long.parseLong(length) > MAX_UPLOAD_BYTES) {
      sendText(
          exchange,
          length == null ? 411 : 413,
          "text/plain",
          "Send a Content-Length of up to 100 MiB.");
    } else {
      ObjectInfo info = writes.put(name, exchange.getRequestBody(), type);
      exchange.getResponseHeaders().set("ETag", '"' + info.etag() + '"');
      exchange.sendResponseHeaders(201, -1);
    }
  }

  private void download(HttpExchange exchange, String name) throws IOException {
    // One replica may not have heard of a new image yet, so "not found" is worth a quorum.
    Optional<StoredObject> found = reads.get(name).or(() -> writes.get(name));
    if (found.isEmpty()) {
      exchange.sendResponseHeaders(404, -1);
      return;
    }
    StoredObject image = found.get();
    String etag = '"' + image.info().etag() + '"';
    Headers request = exchange.getRequestHeaders();
    exchange.getResponseHeaders().set("ETag", etag);
    exchange.getResponseHeaders().set("Cache-Control", "no-cache");
    exchange.getResponseHeaders().set("Accept-Ranges", "bytes");
    String cached = request.getFirst("If-None-Match");
    if (cached != null && (cached.equals("*") || cached.contains(etag))) {
      exchange.sendResponseHeaders(304, -1);
      return;
    }
    boolean sameVersion =
        !request.containsKey("If-Range") || etag.equals(request.getFirst("If-Range"));
    send(
        exchange,
        image,
        ByteRange.of(sameVersion ? request.getFirst("Range") : null, image.info().size()));
  }

  private static void send(HttpExchange exchange, StoredObject image, ByteRange range)
      throws IOException {
    Headers response = exchange.getResponseHeaders();
    response.set("Content-Type", image.info().contentType());
    if (range.status() != 200) {
      response.set("Content-Range", range.header(image.info().size()));
    }
    if (startBody(exchange, range.status(), range.length())) {
      try (InputStream in = image.open(range.offset(), range.length())) {
        in.transferTo(exchange.getResponseBody());
      }
    }
  }

  private static void sendText(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    if (startBody(exchange, status, body.length)) {
      exchange.getResponseBody().write(body);
    }
  }

  /** Sends the headers, and returns whether a body must follow. */
  private static boolean startBody(HttpExchange exchange, int status, long length)
      throws IOException {
    boolean hasBody = length > 0 && !exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Length", Long.toString(length));
    exchange.sendResponseHeaders(status, hasBody ? length : -1);
    return hasBody;
  }
}
