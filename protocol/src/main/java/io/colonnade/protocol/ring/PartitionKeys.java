package io.colonnade.protocol.ring;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;

/**
 * A partition key as the bytes that are hashed. A key of one column is that column's value. In a
 * key of several, each is a short length, the value and a zero byte.
 */
public final class PartitionKeys {
  private PartitionKeys() {}

  public static byte[] join(byte[]... columns) {
    if (columns.length == 1) {
      return columns[0];
    }
    WireWriter out = new WireWriter();
    for (byte[] column : columns) {
      out.writeShortBytes(column).writeByte(0);
    }
    return out.toByteArray();
  }

  public static byte[][] split(byte[] key, int columnCount) {
    if (columnCount == 1) {
      return new byte[][] {key};
    }
    WireReader in = new WireReader(key);
    byte[][] columns = new byte[columnCount][];
    for (int i = 0; i < columnCount; i++) {
      columns[i] = in.readShortBytes();
      in.skip(1);
    }
    return columns;
  }
}
