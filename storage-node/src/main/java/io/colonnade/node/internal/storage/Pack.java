package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Neighbouring entries of one prefix, stored as one value under the last of their keys. */
final class Pack {
  private final byte[][] keys;
  private final byte[][] values;

  private Pack(byte[][] keys, byte[][] values) {
    this.keys = keys;
    this.values = values;
  }

  /** See {@link Space#DATA}. */
  static boolean isPack(byte[] value) {
    return value.length > 2 && value[0] == (byte) 0xFF && value[1] == 0;
  }

  /** The entries that a stored key and value stand for: those of a pack, or just themselves. */
  static Pack of(byte[] storedKey, byte[] storedValue) {
    if (!isPack(storedValue)) {
      return new Pack(new byte[][] {storedKey}, new byte[][] {storedValue});
    }
    BinaryReader in = new BinaryReader(storedValue, 2, storedValue.length - 2);
    byte[][] keys = new byte[in.readCount()][];
    byte[][] values = new byte[keys.length][];
    byte[] previous = storedKey;
    for (int i = 0; i < keys.length; i++) {
      int shared = in.readVarInt();
      int own = in.readCount();
      keys[i] = Arrays.copyOf(previous, shared + own);
      System.arraycopy(storedValue, in.skip(own), keys[i], shared, own);
      values[i] = in.readBytes();
      previous = keys[i];
    }
    return new Pack(keys, values);
  }

  /** The value that holds these entries, which are in order. */
  static byte[] encode(List<byte[]> keys, List<byte[]> values, int expectedBytes) {
    BinaryWriter out = new BinaryWriter(expectedBytes);
    out.writeByte(0xFF).writeByte(0).writeVarInt(keys.size());
    byte[] previous = keys.get(keys.size() - 1);
    for (int i = 0; i < keys.size(); i++) {
      byte[] key = keys.get(i);
      int shared = Arrays.mismatch(previous, key);
      out.writeVarInt(shared).writeVarInt(key.length - shared);
      out.writeRaw(key, shared, key.length - shared).writeBytes(values.get(i));
      previous = key;
    }
    return out.toByteArray();
  }

  int size() {
    return keys.length;
  }

  byte[] key(int index) {
    return keys[index];
  }

  byte[] value(int index) {
    return values[index];
  }

  byte[] lastKey() {
    return keys[keys.length - 1];
  }

  /** The index of the first key at or after this one. */
  int ceiling(byte[] key) {
    int index = Arrays.binarySearch(keys, key, Arrays::compareUnsigned);
    return index >= 0 ? index : -index - 1;
  }

  /** Whether the key, if it is stored at all, is in here. */
  boolean covers(byte[] key) {
    return Arrays.compareUnsigned(keys[0], key) <= 0 && Arrays.compareUnsigned(key, lastKey()) <= 0;
  }

  byte @Nullable [] get(byte[] key) {
    int index = Arrays.binarySearch(keys, key, Arrays::compareUnsigned);
    return index >= 0 ? values[index] : null;
  }
}
