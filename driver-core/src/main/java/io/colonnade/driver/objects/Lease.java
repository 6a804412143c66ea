package io.colonnade.driver.objects;

import io.colonnade.driver.Batch;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Statement;
import io.colonnade.driver.objects.Version.State;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An upload's claim on a fresh version. It keeps the version's row ahead of the chunks, so that
 * whoever reclaims the version finds all of them, wherever the upload dies.
 */
final class Lease {
  private static final int FIRST_MAX_CHUNKS = 2 * ChunkTable.CHUNKS_PER_PARTITION;

  private final Store store;
  private Version version;
  private @Nullable State recorded;
  private long renewedNanos;

  Lease(Store store, String name) {
    this.store = store;
    this.version = new Version(name, UUID.randomUUID(), 0, store.engine().nextTimestamp());
  }

  Version version() {
    return version;
  }

  /** Must return before the chunk with this index is written. */
  void cover(int index) {
    if (index >= version.maxChunks()) {
      version = version.withMaxChunks(Math.max(FIRST_MAX_CHUNKS, Math.multiplyExact(index, 2)));
      renew();
    } else if (System.nanoTime() - renewedNanos
        > TimeUnit.SECONDS.toNanos(store.graceSeconds()) / 4) {
      renew();
    }
  }

  private void renew() {
    renewedNanos = System.nanoTime();
    Attempts attempts = new Attempts(store);
    Statement hold = store.manifests().hold(version.name(), version.id(), store.graceSeconds());
    while (!attempts.applies(
        Batch.of(store.manifests().advance(version, recorded, State.UPLOADING), hold))) {
      State found = state();
      if (found != State.UPLOADING && (found != null || recorded != null)) {
        throw lost();
      }
      recorded = found;
    }
    recorded = State.UPLOADING;
  }

  /** The version's state, read serially, or null if it has no row. */
  @Nullable State state() {
    return store
        .serially()
        .execute(store.manifests().selectState(version))
        .first()
        .map(row -> row.get(0, State.class))
        .orElse(null);
  }

  ColonnadeException lost() {
    return new ColonnadeException(
        "An upload to %s stalled for most of its grace period of %s s, and its chunks were reclaimed. Upload it again."
            .formatted(store.name(), store.graceSeconds()));
  }
}
