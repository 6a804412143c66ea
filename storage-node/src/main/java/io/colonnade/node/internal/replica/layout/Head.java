package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.RowCodec;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import org.jspecify.annotations.Nullable;

/**
 * A partition's first entry, which is stored only if it is not empty.
 *
 * @param hasRanges whether the partition has range tombstones, which spares most reads a seek
 * @param row without its elements: the static row, or in a table with no clustering columns the
 *     only row, so that such a partition is one key
 */
record Head(Stamp deletion, boolean hasRanges, Row row) {
  static final Head EMPTY = new Head(Stamp.NONE, false, Row.EMPTY);

  private static final int HAS_DELETION = 1;
  private static final int HAS_RANGES = 2;

  boolean isEmpty() {
    return deletion.isNone() && !hasRanges && row.isEmpty();
  }

  byte[] encode() {
    BinaryWriter out = Entries.writerFor(row);
    out.writeByte((deletion.isNone() ? 0 : HAS_DELETION) | (hasRanges ? HAS_RANGES : 0));
    if (!deletion.isNone()) {
      deletion.writeTo(out);
    }
    RowCodec.write(row, RowCodec.Large.AS_STUBS, out);
    return out.toByteArray();
  }

  static Head decode(byte @Nullable [] value) {
    if (value == null) {
      return EMPTY;
    }
    BinaryReader in = new BinaryReader(value);
    int flags = in.readByte();
    return new Head(
        (flags & HAS_DELETION) == 0 ? Stamp.NONE : Stamp.readFrom(in),
        (flags & HAS_RANGES) != 0,
        RowCodec.read(Clustering.EMPTY.key(), in));
  }
}
