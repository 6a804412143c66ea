package io.colonnade.node.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.colonnade.node.internal.storage.StorageException.Kind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilingStoreTest {
  private static final int FILE_BYTES = 512 << 10;
  private static final int VALUE_BYTES = 128 << 10;
  private static final int KEYS = 24;
  private static final byte[] FIRST = {};
  private static final byte[] LAST = {-1};

  @TempDir Path folder;
  @TempDir Path other;
  private final Random random = new Random(1);
  private final Map<Integer, byte[]> model = new HashMap<>();
  private final AtomicLong usableBytes = new AtomicLong(Long.MAX_VALUE);

  @Test
  void valuesOfEverySizeSurviveRewritesAndRestartsInBoundedSpace() {
    for (int restart = 0; restart < 3; restart++) {
      try (Store store = open(folder, restart == 1 ? 0 : 1 << 20)) {
        assertWhole(store, model);
        for (int i = 0; i < 300; i++) {
          // Low keys change often, so the values of the others have to be moved.
          int key = random.nextInt(1 + random.nextInt(KEYS));
          if (random.nextInt(8) == 0) {
            delete(store, key);
          } else {
            put(store, key, (9 << 10) + random.nextInt(300 << 10));
          }
          assertThat(store.get(Space.LARGE, key(key))).isEqualTo(model.get(key));
        }
        assertWhole(store, model);
      }
    }
    long live = model.values().stream().mapToLong(value -> value.length).sum();
    try (Store store = open(folder, 0)) {
      eventually(() -> filedBytes(folder) <= 2 * live + 5 * FILE_BYTES);
      assertWhole(store, model);
    }
  }

  @Test
  void aFileThatIsMostlyDeadIsMovedAndOneThatIsDeadIsDeleted() {
    try (Store store = open(folder, 0)) {
      fill(store);
      for (int key = 1; key < KEYS; key++) {
        delete(store, key);
      }
      store.reclaim(Space.LARGE, FIRST, LAST);
      eventually(() -> filedBytes(folder) == VALUE_BYTES);
      assertWhole(store, model);

      store.write(new Batch().deleteRange(Space.LARGE, FIRST, LAST));
      store.reclaim(Space.LARGE, FIRST, LAST);
      eventually(() -> files(folder).isEmpty());
    }
  }

  @Test
  void aSnapshotKeepsItsFilesUntilItIsClosed() {
    try (Store store = open(folder, 0)) {
      fill(store);
      Map<Integer, byte[]> before = new HashMap<>(model);
      try (Snapshot snapshot = store.snapshot()) {
        for (int key = 1; key < KEYS; key++) {
          delete(store, key);
        }
        store.reclaim(Space.LARGE, FIRST, LAST);
        eventually(() -> filedBytes(folder) > KEYS * VALUE_BYTES);
        assertWhole(snapshot, before);
      }
      eventually(() -> filedBytes(folder) == VALUE_BYTES);
    }
  }

  @Test
  void aFileIsDeletedOnlyAfterEveryReaderWhoBeganBeforeItsRetirement() {
    Pins pins = new Pins();
    StringBuilder deleted = new StringBuilder();
    Pins.Pin oldest = pins.pin();
    pins.retire(List.of(1L));
    pins.retire(List.of(2L));
    Pins.Pin later = pins.pin();
    pins.retire(List.of(3L));

    assertThat(pins.release(deleted::append)).isFalse();
    assertThat(deleted).isEmpty();
    oldest.close();
    assertThat(pins.release(deleted::append)).isFalse();
    assertThat(deleted).hasToString("12");
    later.close();
    assertThat(pins.release(deleted::append)).isTrue();
    assertThat(deleted).hasToString("123");
  }

  @Test
  void aValueThatIsReplacedWhileItIsBeingMovedStaysReplaced() {
    try (RocksStore rocks = RocksStore.open(folder, 32 << 20)) {
      FiledValues values = new FiledValues(rocks, new ValueFiles(folder, 1), new ValueCache(0));
      byte[] old = value(VALUE_BYTES);
      byte[] newer = value(VALUE_BYTES);
      values.write(new Batch().put(Space.LARGE, key(0), old));
      ValuePointer pointer = ValuePointer.decode(rocks.get(Space.LARGE, key(0)));
      values.write(new Batch().put(Space.LARGE, key(0), newer));

      values.move(List.of(new FiledValues.Found(key(0), pointer, old)), false);

      assertThat(values.resolve(rocks.get(Space.LARGE, key(0)), false)).isEqualTo(newer);
    }
  }

  @Test
  void aCheckpointStaysWholeWhateverHappensToItsSource() {
    Map<Integer, byte[]> before;
    try (Store store = open(folder, 0)) {
      fill(store);
      put(store, 0, VALUE_BYTES);
      before = new HashMap<>(model);
      store.checkpoint(other.resolve("copy"));
      long size = filedBytes(other.resolve("copy"));
      fill(store);
      store.write(new Batch().deleteRange(Space.LARGE, FIRST, LAST));
      store.reclaim(Space.LARGE, FIRST, LAST);
      eventually(() -> files(folder).isEmpty());
      assertThat(filedBytes(other.resolve("copy"))).isEqualTo(size);
    }
    try (Store copy = open(other.resolve("copy"), 0)) {
      assertWhole(copy, before);
    }
  }

  @Test
  void aFileLeftByACrashBeforeItsPointersWereWrittenIsDeleted() throws IOException {
    try (Store store = open(folder, 0)) {
      put(store, 0, VALUE_BYTES);
    }
    Files.write(folder.resolve("2.values"), value(1000));

    try (Store store = open(folder, 0)) {
      put(store, 1, VALUE_BYTES);
      eventually(() -> filedBytes(folder) == 2 * VALUE_BYTES);
      assertWhole(store, model);
    }
  }

  @Test
  void damageIsReportedAndNeverReturned() throws IOException {
    try (Store store = open(folder, 0)) {
      put(store, 0, VALUE_BYTES);
      Path file = folder.resolve("1.values");
      ThrowingCallable read = () -> store.get(Space.LARGE, key(0));
      byte[] flipped = model.get(0).clone();
      flipped[77] ^= 1;

      Files.write(file, flipped);
      assertFails(Kind.CORRUPT, "1.values does not match its checksum", read);
      Files.write(file, Arrays.copyOf(flipped, 5000));
      assertFails(Kind.CORRUPT, "1.values is cut short", read);
      Files.delete(file);
      assertFails(Kind.CORRUPT, "1.values is missing", read);
    }
  }

  @Test
  void aNearlyFullDiskRefusesValuesBeforeTheyAreFiled() {
    try (Store store = open(folder, 0)) {
      usableBytes.set(1 << 20);
      assertFails(Kind.FULL, "The disk is full", () -> put(store, 0, VALUE_BYTES));
      assertThat(files(folder)).isEmpty();
    }
  }

  @Test
  void droppingHalfOfEveryFileGivesAFullDiskItsSpaceBack() {
    try (Store store = open(folder, 0)) {
      fill(store);
      usableBytes.set(1 << 20);
      assertFails(Kind.FULL, "The disk is full", () -> put(store, 0, 2 << 20));

      for (int key = 0; key < KEYS; key += 2) {
        delete(store, key);
      }
      store.reclaim(Space.LARGE, FIRST, LAST);

      eventually(() -> filedBytes(folder) <= KEYS / 2 * VALUE_BYTES * 5 / 4);
      assertWhole(store, model);
    }
  }

  @Test
  void aReadThatMustNotWaitGetsOnlyWhatHasBeenReadBefore() {
    try (Store store = open(folder, 1 << 20)) {
      put(store, 0, VALUE_BYTES);
      assertThatThrownBy(() -> store.cached().get(Space.LARGE, key(0)))
          .isInstanceOf(NotCachedException.class);

      store.get(Space.LARGE, key(0));

      assertThat(store.cached().get(Space.LARGE, key(0))).isEqualTo(model.get(0));
    }
  }

  private Store open(Path where, long cacheBytes) {
    RocksStore rocks = RocksStore.open(where, 32 << 20, usableBytes::get);
    FilingStore store = FilingStore.over(rocks, where, FILE_BYTES, cacheBytes);
    store.collectSoon();
    return store;
  }

  private void fill(Store store) {
    for (int key = 0; key < KEYS; key++) {
      put(store, key, VALUE_BYTES);
    }
  }

  private void put(Store store, int key, int bytes) {
    byte[] value = value(bytes);
    store.write(new Batch().put(Space.LARGE, key(key), value));
    model.put(key, value);
  }

  private void delete(Store store, int key) {
    store.write(new Batch().delete(Space.LARGE, key(key)));
    model.remove(key);
  }

  private byte[] value(int bytes) {
    byte[] value = new byte[bytes];
    random.nextBytes(value);
    return value;
  }

  private static void assertWhole(StoreReader store, Map<Integer, byte[]> expected) {
    int count = 0;
    try (Cursor cursor = store.cursor(Space.LARGE)) {
      for (boolean found = cursor.seek(FIRST); found; found = cursor.next(), count++) {
        assertThat(cursor.value())
            .isEqualTo(expected.get((int) cursor.key()[0]))
            .isEqualTo(store.get(Space.LARGE, cursor.key()));
      }
    }
    assertThat(count).isEqualTo(expected.size());
  }

  private static void assertFails(Kind kind, String reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(reason)
        .isInstanceOfSatisfying(StorageException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).until(condition);
  }

  private static byte[] key(int key) {
    return new byte[] {(byte) key};
  }

  private static List<File> files(Path folder) {
    return Stream.of(folder.toFile().listFiles((parent, name) -> name.endsWith(".values")))
        .toList();
  }

  private static long filedBytes(Path folder) {
    return files(folder).stream().mapToLong(File::length).sum();
  }
}
