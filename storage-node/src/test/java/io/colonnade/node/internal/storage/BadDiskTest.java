package io.colonnade.node.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.storage.StorageException.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadDiskTest {
  private static final long MEMORY = 32 << 20;
  private static final int KEYS = 400;

  @TempDir Path folder;

  @Test
  void aFullDiskRefusesDataButNotReadsDeletionsOrMetadataAndThenRecovers() {
    AtomicLong usable = new AtomicLong(1L << 30);
    try (Store store = RocksStore.open(folder, MEMORY, usable::get)) {
      store.write(put(Space.DATA, 1));
      usable.set(5 << 20);

      Batch large = new Batch().put(Space.DATA, key(2), new byte[2 << 20]);
      assertFails(Kind.FULL, "5 MiB are free", () -> store.write(large));
      assertFails(Kind.FULL, "disk is full", () -> store.write(put(Space.DATA, 2)));
      assertThat(store.get(Space.DATA, key(2))).isNull();
      assertThat(store.get(Space.DATA, key(1))).isEqualTo(value(1));
      store.write(put(Space.CLUSTER, 1).delete(Space.DATA, key(1)));

      usable.set(1L << 30);
      store.write(put(Space.DATA, 2));
      assertThat(store.get(Space.DATA, key(2))).isEqualTo(value(2));
    }
  }

  @Test
  void aFolderInUseIsRefused() {
    try (Store first = RocksStore.open(folder, MEMORY)) {
      assertFails(Kind.LOCKED, folder.toString(), () -> RocksStore.open(folder, MEMORY));
      first.write(put(Space.DATA, 1));
    }
    try (Store second = RocksStore.open(folder, MEMORY)) {
      assertThat(second.get(Space.DATA, key(1))).isEqualTo(value(1));
    }
  }

  @ParameterizedTest
  @CsvSource({"3, has data format 3", "one, does not hold a format version"})
  void anotherFormatIsRefusedUntouched(String version, String reason) throws IOException {
    RocksStore.open(folder, MEMORY).close();
    Files.writeString(folder.resolve(FormatFile.NAME), version);
    Map<Path, Integer> before = contents();

    assertFails(Kind.FORMAT, reason, () -> RocksStore.open(folder, MEMORY));

    assertThat(contents()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"DATA, .sst", "LARGE, .blob"})
  void damagedBytesAreNeverServedNorTakenForTheEndOfTheData(Space space, String suffix)
      throws IOException {
    try (Store store = filled(space)) {
      store.reclaim(space, key(0), key(KEYS));
    }
    flipMiddleByte(largest(suffix));

    try (Store store = RocksStore.open(folder, MEMORY)) {
      int refused = 0;
      for (int i = 0; i < KEYS; i++) {
        try {
          assertThat(store.get(space, key(i))).isEqualTo(value(i));
        } catch (StorageException e) {
          assertThat(e.kind()).isEqualTo(Kind.CORRUPT);
          refused++;
        }
      }
      assertThat(refused).isBetween(1, KEYS / 10);
      assertFails(Kind.CORRUPT, "damaged", () -> scan(store, space));
    }
  }

  @Test
  void damageInsideTheLogIsRefusedRatherThanCutOff() throws IOException {
    try (Store store = filled(Space.DATA)) {
      store.write(put(Space.DATA, KEYS));
    }
    flipMiddleByte(largest(".log"));

    assertFails(Kind.CORRUPT, "changes are lost", () -> RocksStore.open(folder, MEMORY));
    assertFails(Kind.CORRUPT, "changes are lost", () -> RocksStore.open(folder, MEMORY));

    Files.delete(folder.resolve(SyncMark.NAME));
    try (Store store = RocksStore.open(folder, MEMORY)) {
      assertThat(scan(store, Space.DATA)).isBetween(1, KEYS - 1);
    }
  }

  @Test
  void aReusedLogGivesBackItsNewWritesAndNoneOfItsOld(@TempDir Path other) throws IOException {
    try (Store store = RocksStore.open(folder, MEMORY)) {
      for (int round = 0; round < 5; round++) {
        IntStream.range(0, KEYS).forEach(i -> store.writeUnsynced(put(Space.DATA, i)));
        store.write(new Batch().deleteRange(Space.DATA, key(0), key(KEYS)));
        store.reclaim(Space.DATA, key(0), key(KEYS));
      }
      store.write(put(Space.DATA, 0));
      assertThat(Files.size(newestLog())).as("the log's size").isGreaterThan(KEYS * 1000);
      copyAsACrashWouldLeaveIt(Files.createDirectory(other.resolve("crashed")));
      store.write(put(Space.DATA, 1));
      store.checkpoint(other.resolve("checkpoint"));
    }

    try (Store store = RocksStore.open(other.resolve("crashed"), MEMORY);
        Store checkpoint = RocksStore.open(other.resolve("checkpoint"), MEMORY)) {
      assertThat(scan(store, Space.DATA)).isEqualTo(1);
      assertThat(scan(checkpoint, Space.DATA)).isEqualTo(2);
    }
  }

  @Test
  void aWriteThatWasTornOffTheEndOfTheLogIsForgotten() throws IOException {
    filled(Space.DATA).close();
    Path log = largest(".log");
    byte[] bytes = Files.readAllBytes(log);
    Files.write(log, Arrays.copyOf(bytes, bytes.length - 10));

    try (Store store = RocksStore.open(folder, MEMORY)) {
      assertThat(scan(store, Space.DATA)).isEqualTo(KEYS - 1);
    }
  }

  @Test
  void aCheckpointOpensAsAStore(@TempDir Path other) {
    try (Store store = filled(Space.LARGE)) {
      store.checkpoint(other.resolve("copy"));
      store.write(put(Space.LARGE, KEYS));
    }
    try (Store copy = RocksStore.open(other.resolve("copy"), MEMORY)) {
      assertThat(scan(copy, Space.LARGE)).isEqualTo(KEYS);
    }
  }

  private Store filled(Space space) {
    Store store = RocksStore.open(folder, MEMORY);
    for (int i = 0; i < KEYS; i++) {
      store.writeUnsynced(put(space, i));
    }
    return store;
  }

  private static int scan(Store store, Space space) {
    int count = 0;
    try (Cursor cursor = store.cursor(space)) {
      for (boolean found = cursor.seek(key(0)); found; found = cursor.next()) {
        assertThat(cursor.value()).isEqualTo(value(count++));
      }
    }
    return count;
  }

  private Path largest(String suffix) throws IOException {
    return files().stream()
        .filter(file -> file.toString().endsWith(suffix))
        .max((a, b) -> Long.compare(a.toFile().length(), b.toFile().length()))
        .orElseThrow();
  }

  private void copyAsACrashWouldLeaveIt(Path target) throws IOException {
    for (Path file : files()) {
      try {
        if (!file.endsWith("LOCK")) {
          Files.copy(file, target.resolve(file.getFileName()));
        }
      } catch (NoSuchFileException obsolete) {
        // RocksDB deletes the files that it no longer needs in the background.
      }
    }
  }

  private Path newestLog() throws IOException {
    return files().stream()
        .filter(file -> file.toString().endsWith(".log"))
        .max(Path::compareTo)
        .orElseThrow();
  }

  private static void flipMiddleByte(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
  }

  private Map<Path, Integer> contents() throws IOException {
    Map<Path, Integer> hashes = new TreeMap<>();
    for (Path file : files()) {
      hashes.put(file, Arrays.hashCode(Files.readAllBytes(file)));
    }
    return hashes;
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private static void assertFails(Kind kind, String words, ThrowingCallable action) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(StorageException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContaining(words);
  }

  private static Batch put(Space space, int number) {
    return new Batch().put(space, key(number), value(number));
  }

  private static byte[] key(int number) {
    return ByteBuffer.allocate(Space.PREFIX_LENGTH + 4).putInt(Space.PREFIX_LENGTH, number).array();
  }

  private static byte[] value(int number) {
    byte[] value = new byte[1000];
    new Random(number).nextBytes(value);
    return value;
  }
}
