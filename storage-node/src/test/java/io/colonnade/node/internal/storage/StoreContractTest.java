package io.colonnade.node.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The simulation proves something about RocksDB only if the store in memory acts the same. */
class StoreContractTest {
  private final Random random = new Random(1);

  @Test
  void bothStoresAnswerAlike(@TempDir Path folder) {
    MemoryStore memory = new MemoryStore();
    try (Store rocks = RocksStore.open(folder, 32 << 20)) {
      for (int round = 0; round < 150; round++) {
        try (Snapshot rocksBefore = rocks.snapshot();
            Snapshot memoryBefore = memory.snapshot()) {
          Batch batch = batch();
          rocks.writeUnsynced(batch);
          memory.writeUnsynced(batch);
          assertAlike(rocksBefore, memoryBefore);
          assertAlike(rocks, memory);
          // Nothing has been flushed yet, so everything is in memory.
          if (round < 39) {
            assertAlike(rocks.cached(), memory);
          }
        }
        if (round % 40 == 39) {
          rocks.reclaim(Space.DATA, new byte[0], new byte[] {-1, -1});
        }
      }
    }
  }

  @Test
  void lossOfPowerUndoesExactlyWhatWasNotSynced() {
    MemoryStore store = new MemoryStore();
    byte[][] keys = {{1}, {2}, {3}, {4}};
    store.writeUnsynced(new Batch().put(Space.CLUSTER, keys[0], keys[0]));
    store.write(new Batch().put(Space.CLUSTER, keys[1], keys[1]));
    store.writeUnsynced(new Batch().put(Space.CLUSTER, keys[2], keys[2]));
    store.writeUnsynced(new Batch().put(Space.CLUSTER, keys[3], keys[3]));

    store.crash(1);

    assertThat(Arrays.stream(keys).map(key -> store.get(Space.CLUSTER, key) != null))
        .containsExactly(true, true, true, false);
  }

  @Test
  void aClosedStoreRefusesInsteadOfCrashingTheJvm(@TempDir Path folder) {
    Store store = RocksStore.open(folder, 32 << 20);
    store.close();
    store.close();
    assertThatThrownBy(() -> store.get(Space.DATA, key())).hasMessage("The store is closed.");
    assertThatThrownBy(store::snapshot).isInstanceOf(StorageException.class);
  }

  private void assertAlike(StoreReader rocks, StoreReader memory) {
    for (int i = 0; i < 10; i++) {
      Space space = space();
      byte[] key = key();
      boolean backwards = random.nextBoolean();
      assertThat(rocks.get(space, key)).isEqualTo(memory.get(space, key));
      assertThat(walk(rocks.cursor(space), key, backwards))
          .isEqualTo(walk(memory.cursor(space), key, backwards));
      assertThat(walk(rocks.prefixCursor(), key, backwards))
          .isEqualTo(walk(memory.prefixCursor(), key, backwards));
    }
  }

  private static List<String> walk(Cursor opened, byte[] from, boolean backwards) {
    List<String> entries = new ArrayList<>();
    try (Cursor cursor = opened) {
      for (boolean found = backwards ? cursor.seekBefore(from) : cursor.seek(from);
          found;
          found = backwards ? cursor.previous() : cursor.next()) {
        entries.add(HexFormat.of().formatHex(cursor.key()) + Arrays.hashCode(cursor.value()));
      }
    }
    return entries;
  }

  private Batch batch() {
    Batch batch = new Batch();
    for (int i = random.nextInt(10); i >= 0; i--) {
      byte[] key = key();
      byte[] value = new byte[random.nextInt(1 << random.nextInt(16))];
      random.nextBytes(value);
      switch (random.nextInt(12)) {
        case 0 -> batch.deleteRange(space(), Arrays.copyOf(key, Space.PREFIX_LENGTH), key);
        case 1, 2 -> batch.delete(space(), key);
        default -> batch.put(space(), key, value);
      }
    }
    return batch;
  }

  private Space space() {
    return random.nextBoolean()
        ? Space.DATA
        : Space.values()[random.nextInt(Space.values().length)];
  }

  private byte[] key() {
    byte[] key = new byte[Space.PREFIX_LENGTH + 1 + random.nextInt(2)];
    key[Space.PREFIX_LENGTH - 1] = (byte) (random.nextInt(3) * 100);
    key[key.length - 1] = (byte) (random.nextInt(6) * 50);
    return key;
  }
}
