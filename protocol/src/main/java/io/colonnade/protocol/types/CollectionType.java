package io.colonnade.protocol.types;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.List;

/**
 * A list, set or map. A value is a count and then its <em>parts</em>: the elements, or a map's keys
 * and values in turn. No part is null.
 */
public sealed interface CollectionType extends CqlType permits ListType, SetType, MapType {
  boolean frozen();

  /** The type of the part at this index. */
  CqlType partType(int index);

  /** Two for a map, and otherwise one. */
  default int partsPerEntry() {
    return 1;
  }

  @Override
  default boolean isMultiCell() {
    return !frozen();
  }

  /** Returns the parts of a valid value, in their stored order. */
  default List<byte[]> split(byte[] value) {
    WireReader in = new WireReader(value);
    int count = readPartCount(in);
    List<byte[]> parts = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      parts.add(in.readRaw(in.readInt()));
    }
    return parts;
  }

  /** Whether a valid set's elements, or a map's keys, are sorted with no repeats. */
  default boolean isInOrder(byte[] bytes, int offset, int length) {
    WireReader in = new WireReader(bytes, offset, length);
    CqlType type = partType(0);
    boolean hasValues = partsPerEntry() > 1;
    int lastAt = -1;
    int lastLength = 0;
    for (int left = in.readInt(); left > 0; left--) {
      int keyLength = in.readInt();
      int at = in.skip(keyLength);
      if (lastAt >= 0
          && ValueOrder.compare(type, bytes, lastAt, lastLength, bytes, at, keyLength) >= 0) {
        return false;
      }
      in.skip(hasValues ? in.readInt() : 0);
      lastAt = at;
      lastLength = keyLength;
    }
    return true;
  }

  /** Makes a value of the parts, in the order given. The caller sorts a set or a map. */
  default byte[] join(List<byte[]> parts) {
    WireWriter out = new WireWriter().writeInt(parts.size() / partsPerEntry());
    parts.forEach(out::writeBytes);
    return out.toByteArray();
  }

  @Override
  default void check(byte[] bytes, int offset, int length) {
    WireReader in = new WireReader(bytes, offset, length);
    int count = readPartCount(in);
    for (int i = 0; i < count; i++) {
      int partLength = in.readInt();
      if (partLength < 0) {
        throw CqlException.invalid("A value of type " + cqlName() + " cannot hold null");
      }
      partType(i).check(bytes, in.skip(partLength), partLength);
    }
    if (in.remaining() > 0) {
      throw in.malformed("bytes follow the last element");
    }
  }

  private int readPartCount(WireReader in) {
    return in.checkCount(in.readInt(), 4 * partsPerEntry()) * partsPerEntry();
  }
}
