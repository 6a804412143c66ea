package io.colonnade.it.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Session;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.it.harness.Server;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** A store, a fresh name in it, and a look at what its tables hold for that name. */
abstract class StoreFixture {
  static final int SMALL = 128 * 1024;
  static final int CHUNK = 256 * 1024;
  static final String TYPE = "image/jpeg";
  static final Duration SHORT_GRACE = Duration.ofSeconds(1);

  final Server server;
  final Session session;
  final Keyspace keyspace;
  final ObjectStore store;
  final String name = "写真/it's " + UUID.randomUUID();

  StoreFixture(Server server) {
    this.server = server;
    this.session = server.session();
    this.keyspace = session.keyspace(server.keyspace());
    this.store = keyspace.objectStore("images");
  }

  @BeforeParameterizedClassInvocation
  static void createStore(Server server) {
    server.session().keyspace(server.keyspace()).objectStore("images").createIfAbsent();
  }

  static byte[] bytes(int size, long seed) {
    byte[] bytes = new byte[size];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  /** A stream that runs {@code atCut} once {@code cut} bytes have been read. */
  static InputStream interrupted(byte[] content, int cut, Runnable atCut) {
    InputStream pause =
        new InputStream() {
          @Override
          public int read(byte[] into, int offset, int length) {
            return read();
          }

          @Override
          public int read() {
            atCut.run();
            return -1;
          }
        };
    return new SequenceInputStream(
        new SequenceInputStream(new ByteArrayInputStream(content, 0, cut), pause),
        new ByteArrayInputStream(content, cut, content.length - cut));
  }

  static ConditionFactory eventually() {
    return await().atMost(Duration.ofSeconds(90)).pollInSameThread();
  }

  byte[] content() {
    try (InputStream in = store.get(name).orElseThrow().open()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The chunked versions that the store has a record of. */
  List<UUID> versions() {
    String cql = "SELECT entry, state FROM " + keyspace.qualify("images") + " WHERE name = ?";
    return session.execute(cql, name).stream()
        .filter(row -> !row.isNull("state"))
        .map(row -> row.getUuid("entry"))
        .toList();
  }

  void sweepUntil(UUID... remaining) {
    eventually()
        .untilAsserted(
            () -> {
              store.sweep();
              assertThat(versions()).containsExactlyInAnyOrder(remaining);
            });
  }

  /** The version of every chunk in the store. */
  List<UUID> chunkVersions() {
    return session.execute("SELECT version FROM " + keyspace.qualify("images_chunks")).stream()
        .map(row -> row.getUuid(0))
        .toList();
  }
}
