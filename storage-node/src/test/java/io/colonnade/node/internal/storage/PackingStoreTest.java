package io.colonnade.node.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.storage.PackingStore.Limits;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackingStoreTest {
  private static final int KEYS = 60;

  private final MemoryStore stored = new MemoryStore();
  private final Store store = new PackingStore(stored, Limits.DEFAULT);

  @Test
  void itsUsersCannotTellItFromAStoreWithoutPacks() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      Limits limits = new Limits(1 + seed % 4, 2 + seed % 9, 60 << seed % 5);
      MemoryStore beneath = new MemoryStore();
      MemoryStore model = new MemoryStore();
      long packsSeen = 0;
      for (int restart = 0; restart < 3; restart++) {
        packsSeen += exercise(new PackingStore(beneath, limits), beneath, model, random);
      }
      assertThat(packsSeen).as("packs at seed %d", seed).isPositive();
    }
  }

  @Test
  void norOnDisk(@TempDir Path folder) {
    Random random = new Random(1);
    MemoryStore model = new MemoryStore();
    for (int restart = 0; restart < 5; restart++) {
      RocksStore rocks = RocksStore.open(folder, 32 << 20);
      try (Store packing = new PackingStore(rocks, new Limits(2, 5, 1000))) {
        assertThat(exercise(packing, rocks, model, random)).isPositive();
      }
    }
  }

  @Test
  void onlyARunThatIsReplacedIsPacked() {
    store.write(run(0, 1000));
    assertThat(storedKeys()).isEqualTo(1000);

    store.write(run(0, 1000));
    assertThat(storedKeys()).as("the first entry, and packs of 64").isEqualTo(1 + 16);
  }

  @Test
  void aSmallChangeTakesApartOnlyItsOwnPack() {
    store.write(run(0, 1000));
    store.write(run(0, 1000));

    store.write(run(500, 501));

    assertThat(storedKeys()).isEqualTo(1 + 15 + 64);
  }

  @Test
  void batchesThatWouldSpoilAPackAreRefused() {
    Batch backwards = run(5, 6).put(Space.DATA, key(0, 0, 4), new byte[1]);
    Batch partOfAPrefix = new Batch().deleteRange(Space.DATA, key(0, 0, 4), key(0, 0, 9));

    assertThatThrownBy(() -> store.write(backwards)).hasMessageContaining("out of order");
    assertThatThrownBy(() -> store.write(partOfAPrefix)).hasMessageContaining("whole prefixes");
  }

  /** Returns how many packs there were, summed over the rounds. */
  private static long exercise(Store store, Store beneath, Store model, Random random) {
    long packs = 0;
    for (int round = 0; round < 20; round++) {
      try (Snapshot before = store.snapshot();
          Snapshot modelBefore = model.snapshot()) {
        Batch batch = randomBatch(random);
        store.write(batch);
        model.write(batch);
        assertAlike(before, modelBefore, random);
      }
      assertAlike(store, model, random);
      packs += assertCountsAreExact(beneath);
    }
    return packs;
  }

  private static long assertCountsAreExact(Store beneath) {
    long total = 0;
    for (int prefix = 0; prefix < 4; prefix++) {
      byte[] start = Arrays.copyOf(key(prefix / 2, prefix % 2, 0), Space.PREFIX_LENGTH);
      int packs = 0;
      try (Cursor cursor = beneath.prefixCursor()) {
        for (boolean found = cursor.seek(start); found; found = cursor.next()) {
          packs += Pack.isPack(cursor.value()) ? 1 : 0;
        }
      }
      assertThat(beneath.get(Space.PACKED, start))
          .isEqualTo(packs == 0 ? null : new byte[] {(byte) packs});
      total += packs;
    }
    return total;
  }

  private static void assertAlike(StoreReader store, StoreReader model, Random random) {
    int table = random.nextInt(2);
    int token = random.nextInt(2);
    for (int i = 0; i < KEYS; i++) {
      byte[] key = key(table, token, i);
      assertThat(store.get(Space.DATA, key)).isEqualTo(model.get(Space.DATA, key));
    }
    wander(store.cursor(Space.DATA), model.cursor(Space.DATA), random);
    wander(store.prefixCursor(), model.prefixCursor(), random);
  }

  private static void wander(Cursor opened, Cursor openedModel, Random random) {
    try (Cursor cursor = opened;
        Cursor model = openedModel) {
      boolean found = false;
      boolean forwards = true;
      for (int step = 0; step < 100; step++) {
        forwards ^= random.nextInt(6) == 0;
        if (!found || random.nextInt(10) == 0) {
          byte[] key = key(random.nextInt(2), random.nextInt(2), random.nextInt(KEYS));
          found = forwards ? model.seek(key) : model.seekBefore(key);
          assertThat(forwards ? cursor.seek(key) : cursor.seekBefore(key)).isEqualTo(found);
        } else {
          found = forwards ? model.next() : model.previous();
          assertThat(forwards ? cursor.next() : cursor.previous()).isEqualTo(found);
        }
        if (found) {
          assertThat(cursor.key()).isEqualTo(model.key());
          assertThat(cursor.value()).isEqualTo(model.value());
        }
      }
    }
  }

  private static Batch randomBatch(Random random) {
    Batch batch = new Batch();
    if (random.nextInt(25) == 0) {
      byte[] from = Arrays.copyOf(key(0, 1, 0), Space.PREFIX_LENGTH);
      return batch.deleteRange(Space.DATA, from, Arrays.copyOf(key(1, 1, 0), Space.PREFIX_LENGTH));
    }
    for (int prefix = 0; prefix < 4; prefix++) {
      double changed = new double[] {0, 0.05, 0.5, 1}[random.nextInt(4)];
      double deleted = new double[] {0, 0, 0.3, 1}[random.nextInt(4)];
      int from = random.nextInt(KEYS / 2);
      for (int i = from, to = from + random.nextInt(KEYS - from); i <= to; i++) {
        byte[] key = key(prefix / 2, prefix % 2, i);
        if (random.nextDouble() >= changed) {
          continue;
        }
        if (random.nextDouble() < deleted) {
          batch.delete(Space.DATA, key);
        } else {
          byte[] value = new byte[random.nextInt(1 << random.nextInt(7))];
          Arrays.fill(value, (byte) random.nextInt(256));
          batch.put(Space.DATA, key, value);
        }
      }
    }
    return batch;
  }

  private static Batch run(int from, int to) {
    Batch batch = new Batch();
    IntStream.range(from, to).forEach(i -> batch.put(Space.DATA, key(0, 0, i), new byte[20]));
    return batch;
  }

  /** In the order of the arguments. Every other key extends the one before it. */
  private static byte[] key(int table, int token, int index) {
    byte[] key = new byte[Space.PREFIX_LENGTH + 2 + index % 2];
    key[Long.BYTES - 1] = (byte) table;
    key[Space.PREFIX_LENGTH - 1] = (byte) token;
    key[Space.PREFIX_LENGTH] = (byte) (index / 2 / 256);
    key[Space.PREFIX_LENGTH + 1] = (byte) (index / 2);
    return key;
  }

  private int storedKeys() {
    int count = 0;
    try (Cursor cursor = stored.cursor(Space.DATA)) {
      for (boolean found = cursor.seek(new byte[0]); found; found = cursor.next()) {
        count++;
      }
    }
    return count;
  }
}
