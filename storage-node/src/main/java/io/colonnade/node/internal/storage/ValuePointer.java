package io.colonnade.node.internal.storage;

import java.nio.ByteBuffer;

/** Where a large value lies in the {@link ValueFiles}, and its CRC-32C. */
record ValuePointer(long file, long offset, int length, int checksum) {
  static final int BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

  /** No large value is this short. */
  static boolean isPointer(byte[] stored) {
    return stored.length == BYTES;
  }

  static ValuePointer decode(byte[] stored) {
    ByteBuffer in = ByteBuffer.wrap(stored);
    return new ValuePointer(in.getLong(), in.getLong(), in.getInt(), in.getInt());
  }

  byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(BYTES);
    return out.putLong(file).putLong(offset).putInt(length).putInt(checksum).array();
  }
}
