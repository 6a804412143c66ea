package io.colonnade.node.internal.storage;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.rocksdb.WriteBatch;

/**
 * Lays a batch out as RocksDB's log does, so that one JNI call carries all of it. The layout is a
 * sequence number, a count, and for each change a tag, a family id and length-prefixed strings.
 */
final class RocksBatches {
  private static final int HEADER_BYTES = 12;
  private static final byte TAG_DELETE = 0x4;
  private static final byte TAG_PUT = 0x5;
  private static final byte TAG_DELETE_RANGE = 0xE;

  private RocksBatches() {}

  static WriteBatch encode(Batch batch, int[] familyIds) {
    ByteBuffer out = ByteBuffer.allocate(sizeOf(batch, familyIds)).order(ByteOrder.LITTLE_ENDIAN);
    out.putLong(0).putInt(batch.changes().size());
    for (Batch.Change change : batch.changes()) {
      out.put(
          switch (change.action()) {
            case PUT -> TAG_PUT;
            case DELETE -> TAG_DELETE;
            case DELETE_RANGE -> TAG_DELETE_RANGE;
          });
      putVarint(out, familyIds[change.space().ordinal()]);
      putString(out, change.key());
      if (change.action() != Batch.Action.DELETE) {
        putString(out, change.operand());
      }
    }
    return new WriteBatch(out.array());
  }

  private static int sizeOf(Batch batch, int[] familyIds) {
    long size = HEADER_BYTES + batch.bytes();
    for (Batch.Change change : batch.changes()) {
      size += 1 + varintSize(familyIds[change.space().ordinal()]) + varintSize(change.key().length);
      if (change.action() != Batch.Action.DELETE) {
        size += varintSize(change.operand().length);
      }
    }
    return Math.toIntExact(size);
  }

  private static void putString(ByteBuffer out, byte[] bytes) {
    putVarint(out, bytes.length);
    out.put(bytes);
  }

  private static void putVarint(ByteBuffer out, int value) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest);
  }

  private static int varintSize(int value) {
    return (38 - Integer.numberOfLeadingZeros(value | 1)) / 7;
  }
}
