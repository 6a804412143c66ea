package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.Batch.Action;
import io.colonnade.node.internal.storage.Batch.Change;
import io.colonnade.protocol.bytes.BigEndian;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Small entries of {@link Space#DATA} as they were last written, by the hash of their keys. Finding
 * one in a memtable takes some twenty misses of the CPU's cache, and here it takes two or three.
 *
 * <p>It is one array of slots, which costs the collector nothing. A slot holds the lengths of a key
 * and a value, then both. Its version is odd while it changes, so readers need no lock.
 */
final class RecentEntries {
  private static final int SLOT_BYTES = 256;
  private static final int ROOM = SLOT_BYTES - 2;

  private final AtomicIntegerArray versions;

  /** Made at the first write, so that an idle node stays small. */
  private volatile byte @Nullable [] slots;

  RecentEntries(long bytes) {
    versions = new AtomicIntegerArray(Integer.highestOneBit(Math.toIntExact(bytes / SLOT_BYTES)));
  }

  /** The key's value, or null if it is not known here. */
  byte @Nullable [] get(byte[] key) {
    byte[] all = slots;
    if (all == null || key.length <= Space.PREFIX_LENGTH || key.length > ROOM) {
      return null;
    }
    int slot = slotOf(key);
    int version = versions.get(slot);
    int at = slot * SLOT_BYTES;
    if ((version & 1) != 0 || !holds(all, at, key)) {
      return null;
    }
    int from = at + 2 + key.length;
    byte[] value = Arrays.copyOfRange(all, from, from + (all[at + 1] & 0xFF));
    VarHandle.acquireFence();
    return versions.get(slot) == version ? value : null;
  }

  /** Takes note of a batch, which with {@code applied} false may or may not have been written. */
  synchronized void note(Batch batch, boolean applied) {
    byte[] all = slots;
    if (all == null) {
      all = new byte[versions.length() * SLOT_BYTES];
      slots = all;
    }
    for (Change change : batch.changes()) {
      byte[] key = change.key();
      if (change.space() != Space.DATA) {
        continue;
      }
      if (change.action() == Action.DELETE_RANGE) {
        for (int slot = 0; slot < versions.length(); slot++) {
          set(all, slot, null);
        }
      } else if (key.length > Space.PREFIX_LENGTH && key.length <= ROOM) {
        int slot = slotOf(key);
        boolean fits = key.length + change.operand().length <= ROOM;
        if (applied && fits && change.action() == Action.PUT) {
          set(all, slot, change);
        } else if (holds(all, slot * SLOT_BYTES, key)) {
          set(all, slot, null);
        }
      }
    }
  }

  private void set(byte[] all, int slot, @Nullable Change put) {
    int at = slot * SLOT_BYTES;
    int version = versions.getPlain(slot);
    versions.setOpaque(slot, version + 1);
    VarHandle.storeStoreFence();
    all[at] = (byte) (put == null ? 0 : put.key().length);
    if (put != null) {
      all[at + 1] = (byte) put.operand().length;
      System.arraycopy(put.key(), 0, all, at + 2, put.key().length);
      System.arraycopy(put.operand(), 0, all, at + 2 + put.key().length, put.operand().length);
    }
    versions.setRelease(slot, version + 2);
  }

  private static boolean holds(byte[] all, int at, byte[] key) {
    return all[at] == (byte) key.length
        && Arrays.equals(all, at + 2, at + 2 + key.length, key, 0, key.length);
  }

  /** The token tells partitions apart, and the key's end their rows. */
  private int slotOf(byte[] key) {
    long end = BigEndian.getLong(key, key.length - Long.BYTES);
    long mixed = (BigEndian.getLong(key, Long.BYTES) + 31 * end) * 0x9E3779B97F4A7C15L;
    return (int) (mixed >>> Integer.SIZE) & (versions.length() - 1);
  }
}
