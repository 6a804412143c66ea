package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.bytes.BigEndian;
import java.util.Arrays;

/**
 * Knows which prefixes have packs, so that no other key pays for them. {@link Space#PACKED} counts
 * each prefix's packs, and is consulted only for the tables that have had any.
 */
final class PackedPrefixes {
  /** The first eight bytes of those tables' keys, sorted. It only grows. */
  private volatile long[] tables = {};

  PackedPrefixes(StoreReader store) {
    try (Cursor cursor = store.cursor(Space.PACKED)) {
      byte[] from = new byte[Long.BYTES];
      while (cursor.seek(from)) {
        addTableOf(cursor.key());
        BigEndian.putLong(from, 0, BigEndian.getLong(cursor.key(), 0) + 1);
      }
    }
  }

  boolean mayBePacked(byte[] key) {
    long[] known = tables;
    return known.length > 0
        && key.length >= Space.PREFIX_LENGTH
        && Arrays.binarySearch(known, BigEndian.getLong(key, 0)) >= 0;
  }

  /** How many packs the key's prefix has. */
  int count(StoreReader store, byte[] key) {
    byte[] count = mayBePacked(key) ? store.get(Space.PACKED, prefixOf(key)) : null;
    return count == null ? 0 : new BinaryReader(count).readVarInt();
  }

  /** Call before the batch is written, so that no reader meets a pack that it does not expect. */
  void setCount(Batch batch, byte[] key, int count) {
    if (count == 0) {
      batch.delete(Space.PACKED, prefixOf(key));
    } else {
      addTableOf(key);
      batch.put(Space.PACKED, prefixOf(key), new BinaryWriter(10).writeVarInt(count).toByteArray());
    }
  }

  private synchronized void addTableOf(byte[] key) {
    if (!mayBePacked(key)) {
      long[] more = Arrays.copyOf(tables, tables.length + 1);
      more[tables.length] = BigEndian.getLong(key, 0);
      Arrays.sort(more);
      tables = more;
    }
  }

  private static byte[] prefixOf(byte[] key) {
    return Arrays.copyOf(key, Space.PREFIX_LENGTH);
  }
}
