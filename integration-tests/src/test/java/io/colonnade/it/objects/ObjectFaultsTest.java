package io.colonnade.it.objects;

import static io.colonnade.driver.ConsistencyLevel.ONE;
import static io.colonnade.driver.ConsistencyLevel.QUORUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.objects.ConditionFailedException;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.driver.objects.PutOptions;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnBothServers
class ObjectFaultsTest extends StoreFixture {
  /** Read the manifest, record the version, write two chunks, publish. */
  private static final int STEPS_OF_A_PUT = 5;

  private final byte[] old = bytes(3 * CHUNK, 1);
  private final byte[] fresh = bytes(2 * CHUNK, 2);

  ObjectFaultsTest(Server server) {
    super(server);
  }

  @Test
  void aWriterThatDiesAtAnyStepLeavesTheOldObjectAndItsChunksAreReclaimed() {
    store.put(name, old, TYPE);
    UUID kept = versions().get(0);
    List<UUID> before = chunkVersions();
    Set<UUID> abandoned = new HashSet<>();

    for (int sent = 0; sent < STEPS_OF_A_PUT; sent++) {
      ObjectStore dying = dyingAfter(sent).withGracePeriod(SHORT_GRACE);
      assertThatThrownBy(() -> dying.put(name, fresh, TYPE)).isInstanceOf(ColonnadeException.class);
      assertThat(content()).as("after %s requests", sent).isEqualTo(old);
      abandoned.addAll(chunkVersions());
    }
    before.forEach(abandoned::remove);

    assertThat(abandoned).hasSize(2);
    sweepUntil(kept);
    assertThat(chunkVersions()).doesNotContainAnyElementsOf(abandoned);
    assertThat(content()).isEqualTo(old);
  }

  @Test
  void aSourceThatFailsLeavesTheOldObject() throws IOException {
    store.put(name, old, TYPE);
    InputStream closed = InputStream.nullInputStream();
    closed.close();
    InputStream broken = new SequenceInputStream(new ByteArrayInputStream(fresh), closed);

    assertThatThrownBy(() -> store.put(name, broken, TYPE))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("closed");
    assertThat(content()).isEqualTo(old);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, CHUNK})
  void aConditionalPutWhoseReplyIsLostIsSettledAndNotRefusedByItself(int size) {
    int publishing = size > SMALL ? 3 : 1;
    byte[] content = bytes(size, 3);

    losingReply(publishing)
        .put(name, new ByteArrayInputStream(content), PutOptions.of(TYPE).ifAbsent());

    assertThat(content()).isEqualTo(content);
    assertThat(losingReply(1).delete(name)).isTrue();
  }

  @Test
  void aPutWhoseReplyIsLostIsNotRepeatedOverALaterOne() {
    store.put(name, new byte[] {1}, TYPE);

    overtaken(true, () -> store.put(name, new byte[] {3}, TYPE)).put(name, new byte[] {2}, TYPE);

    assertThat(content()).containsExactly(3);
  }

  @Test
  void aPutThatWasLostOnItsWayIsSentAgainOrRefusedByItsCondition() {
    Runnable rival = () -> store.put(name, new byte[] {3}, TYPE);
    PutOptions ifAbsent = PutOptions.of(TYPE).ifAbsent();

    assertThatThrownBy(
            () -> overtaken(false, rival).put(name, InputStream.nullInputStream(), ifAbsent))
        .isInstanceOf(ConditionFailedException.class);
    overtaken(false, rival).put(name, new byte[] {2}, TYPE);

    assertThat(content()).containsExactly(2);
  }

  @Test
  void aWriteThatLeftNoTraceIsReportedAndNotRepeated() {
    store.put(name, new byte[] {1}, TYPE);
    ObjectStore beforePut = overtaken(true, () -> store.put(name, new byte[] {3}, TYPE));
    ObjectStore beforeDelete = overtaken(true, () -> store.delete(name));

    assertThatThrownBy(() -> beforePut.delete(name)).hasMessageContaining("may have been applied");
    assertThat(content()).containsExactly(3);
    assertThatThrownBy(() -> beforeDelete.put(name, new byte[] {2}, TYPE))
        .hasMessageContaining("may have been applied");
    assertThat(store.info(name)).isEmpty();
  }

  @Test
  void anUploadGoesOnWhenTheReplyToItsRecordIsLost() {
    losingReply(1).put(name, fresh, TYPE);

    assertThat(content()).isEqualTo(fresh);
    assertThat(versions()).hasSize(1);
  }

  @Test
  void onlyAnUnsettledPublicationMayHaveBeenApplied() {
    assertThatThrownBy(() -> dyingAfter(3).put(name, fresh, TYPE))
        .isInstanceOfSatisfying(
            ColonnadeException.class, e -> assertThat(e.mayHaveBeenApplied()).isFalse());
    assertThatThrownBy(() -> dyingAfter(4).put(name, fresh, TYPE))
        .isInstanceOfSatisfying(
            ColonnadeException.class, e -> assertThat(e.mayHaveBeenApplied()).isTrue());
  }

  @Test
  void aMissingChunkIsAnErrorAndNotTheEnd() throws IOException {
    store.put(name, old, TYPE);
    changeChunk("DELETE FROM %s", 2);

    assertReadFailsAfter(2 * CHUNK);
  }

  @Test
  void noByteOfADamagedChunkIsHandedOut() throws IOException {
    store.put(name, old, TYPE);
    changeChunk("UPDATE %s SET data = 0x" + "00".repeat(CHUNK), 1);

    assertReadFailsAfter(CHUNK);
  }

  @Test
  void aDamagedSmallObjectIsAnError() {
    store.put(name, new byte[] {1}, TYPE);
    session.execute(
        "UPDATE "
            + keyspace.qualify("images")
            + " SET data = 0x02 WHERE name = ? AND entry = ? IF EXISTS",
        name,
        new UUID(0, 0));

    assertThatThrownBy(() -> store.get(name)).hasMessageContaining("checksum");
  }

  @Test
  void aChunkMissingAtOneIsAskedForAgainAtQuorum() throws IOException {
    store.with(ConsistencyLevel.ALL).put(name, fresh, TYPE);
    List<ConsistencyLevel> levels = new ArrayList<>();
    ObjectStore stale =
        watched(
            (options, send) -> {
              levels.add(options.consistency());
              return levels.size() == 3 ? Optional.empty() : send.get();
            });

    assertThat(stale.with(ONE).get(name).orElseThrow().open().readAllBytes()).isEqualTo(fresh);
    assertThat(levels).containsExactly(ONE, ONE, ONE, QUORUM);
  }

  @Test
  void aSmallObjectCostsOneRequestAndARangeOnlyItsChunks() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    ObjectStore counted =
        watched(
            (options, send) -> {
              requests.incrementAndGet();
              return send.get();
            });

    store.put(name, bytes(SMALL, 4), TYPE);
    assertThat(counted.get(name).orElseThrow().open().readAllBytes()).hasSize(SMALL);
    assertThat(requests.getAndSet(0)).isOne();

    store.put(name, old, TYPE);
    assertThat(counted.get(name).orElseThrow().open(CHUNK, CHUNK).readAllBytes()).hasSize(CHUNK);
    assertThat(requests).hasValue(2);
  }

  private void assertReadFailsAfter(int goodBytes) throws IOException {
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    try (InputStream in = store.get(name).orElseThrow().open()) {
      assertThatIOException()
          .isThrownBy(() -> in.transferTo(received))
          .withMessageContaining("missing or damaged");
      assertThatIOException().as("reading on").isThrownBy(in::read);
    }
    assertThat(received.toByteArray()).isEqualTo(Arrays.copyOf(old, goodBytes));
  }

  private void changeChunk(String verb, int index) {
    session
        .with(ConsistencyLevel.ALL)
        .execute(
            verb.formatted(keyspace.qualify("images_chunks"))
                + " WHERE version = ? AND part = 0 AND chunk = ?",
            versions().get(0),
            index);
  }

  /** A client whose later requests all time out, unsent. */
  private ObjectStore dyingAfter(int requests) {
    AtomicInteger count = new AtomicInteger();
    return watched(
        (options, send) -> {
          if (count.getAndIncrement() >= requests) {
            throw timeout();
          }
          return send.get();
        });
  }

  /** A client that never hears the answer to one request, counted from 0. */
  private ObjectStore losingReply(int request) {
    AtomicInteger count = new AtomicInteger();
    return watched(
        (options, send) -> {
          Object result = send.get();
          if (count.getAndIncrement() == request) {
            throw timeout();
          }
          return result;
        });
  }

  /** A client whose first write times out, applied or not, while a rival writes. */
  private ObjectStore overtaken(boolean applied, Runnable rival) {
    AtomicInteger count = new AtomicInteger();
    return watched(
        (options, send) -> {
          if (count.getAndIncrement() != 1) {
            return send.get();
          }
          if (applied) {
            assertThat(send.get()).isNotNull();
          }
          rival.run();
          throw timeout();
        });
  }

  private ObjectStore watched(WatchedSession.Watcher watcher) {
    return new Keyspace(WatchedSession.of(session, watcher), keyspace.name()).objectStore("images");
  }

  private static ColonnadeException timeout() {
    return new ColonnadeException("Timed out.", Outcome.MAY_HAVE_BEEN_APPLIED, List.of(), null);
  }
}
