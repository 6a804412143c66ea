package io.colonnade.node.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RecentEntriesTest {
  private static final byte[] KEY = key(1);
  private static final byte[] VALUE = {7};

  /** With one slot, all keys collide. */
  private final RecentEntries recent = new RecentEntries(256);

  @Test
  void itForgetsAValueAtAnyChangeThatItCannotKeep() {
    assertForgets(new Batch().put(Space.DATA, key(2), VALUE), true);
    assertForgets(new Batch().put(Space.DATA, KEY, new byte[300]), true);
    assertForgets(new Batch().put(Space.DATA, KEY, new byte[1]), false);
    assertForgets(new Batch().delete(Space.DATA, KEY), true);
    assertForgets(new Batch().deleteRange(Space.DATA, key(0), key(2)), true);
  }

  @Test
  void aReaderNeverSeesAMixOfTwoWrites() {
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 300_000; i++) {
                byte[] value = new byte[1 + i % 200];
                Arrays.fill(value, (byte) value.length);
                recent.note(new Batch().put(Space.DATA, KEY, value), true);
              }
            });
    int mixed = 0;
    while (!writer.isDone()) {
      byte[] value = recent.get(KEY);
      for (int i = 0; value != null && i < value.length; i++) {
        mixed += value[i] == (byte) value.length ? 0 : 1;
      }
    }
    writer.join();

    assertThat(mixed).isZero();
    assertThat(recent.get(KEY)).hasSize(200);
  }

  private void assertForgets(Batch batch, boolean applied) {
    recent.note(new Batch().put(Space.DATA, KEY, VALUE), true);
    assertThat(recent.get(KEY)).isEqualTo(VALUE);
    recent.note(batch, applied);
    assertThat(recent.get(KEY)).isNull();
  }

  private static byte[] key(int last) {
    byte[] key = new byte[Space.PREFIX_LENGTH + 1];
    key[Space.PREFIX_LENGTH] = (byte) last;
    return key;
  }
}
