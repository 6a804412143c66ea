package io.colonnade.it.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.Session;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.driver.objects.StoredObject;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@OnBothServers
class ReclaimingTest extends StoreFixture {
  private final byte[] large = bytes(2 * CHUNK, 1);
  private final ObjectStore hasty = store.withGracePeriod(SHORT_GRACE);

  ReclaimingTest(Server server) {
    super(server);
  }

  @Test
  void aReplacedVersionStaysReadableDuringItsGracePeriod() throws IOException {
    store.put(name, large, TYPE);
    StoredObject reading = store.get(name).orElseThrow();

    store.put(name, bytes(CHUNK, 2), TYPE);
    store.delete(name);
    store.sweep();

    assertThat(reading.open().readAllBytes()).isEqualTo(large);
  }

  @Test
  void aReplacedVersionIsReclaimedWithNoChoreAndALateReaderGetsAnError() {
    hasty.put(name, large, TYPE);
    StoredObject late = store.get(name).orElseThrow();
    UUID replaced = versions().get(0);

    hasty.put(name, bytes(CHUNK, 2), TYPE);

    eventually().until(() -> !versions().contains(replaced));
    assertThat(chunkVersions()).doesNotContain(replaced);
    assertThatIOException().isThrownBy(() -> late.open().read());
    store.sweep();
    assertThat(content()).isEqualTo(bytes(CHUNK, 2));
  }

  @Test
  void whatAClosedSessionLeftIsFoundByTheNextClient() {
    store.put(name, large, TYPE);
    UUID deleted = versions().get(0);
    try (Session brief = Session.connect(server.contactPoint())) {
      brief
          .with(session.options())
          .keyspace(keyspace.name())
          .objectStore("images")
          .withGracePeriod(SHORT_GRACE)
          .delete(name);
    }

    eventually()
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              store.createIfAbsent();
              return versions().isEmpty();
            });
    assertThat(chunkVersions()).doesNotContain(deleted);
  }

  @Test
  void chunksOutliveTheirManifestsTtl() throws IOException {
    store.with(Ttl.of(Duration.ofDays(1))).put(name + "day", large, TYPE);
    store.with(Ttl.of(Duration.ofSeconds(1))).put(name, large, TYPE);
    UUID expiring = versions().get(0);

    eventually().until(() -> store.get(name).isEmpty());
    store.sweep();

    assertThat(chunkVersions()).filteredOn(expiring::equals).hasSize(2);
    assertThat(store.get(name + "day").orElseThrow().open().readAllBytes()).isEqualTo(large);
  }

  @Test
  void anExpiredObjectIsReclaimedWithNoChore() {
    hasty.with(Ttl.of(Duration.ofSeconds(1))).put(name, large, TYPE);
    UUID expiring = versions().get(0);

    eventually().until(() -> versions().isEmpty());
    assertThat(chunkVersions()).doesNotContain(expiring);
    assertThat(store.info(name)).isEmpty();
  }

  @Test
  void aSweepSparesAnUploadUnderWay() {
    store.put(name, interrupted(large, CHUNK + 1, store::sweep), TYPE);

    assertThat(content()).isEqualTo(large);
  }

  @Test
  void anUploadThatStalledUntilItWasReclaimedIsNeverPublished() {
    store.put(name, new byte[] {1}, TYPE);
    UUID[] stalled = new UUID[1];
    InputStream stalling =
        interrupted(
            large,
            large.length,
            () -> {
              stalled[0] = versions().get(0);
              sweepUntil();
            });

    assertThatThrownBy(() -> hasty.put(name, stalling, TYPE)).hasMessageContaining("stalled");
    assertThat(content()).containsExactly(1);
    assertThat(chunkVersions()).doesNotContain(stalled[0]);
    assertThat(versions()).isEmpty();
  }
}
