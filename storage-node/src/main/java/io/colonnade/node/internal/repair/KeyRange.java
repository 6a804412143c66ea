package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The stored keys of one table, from {@code start} up to but not including {@code end}. */
record KeyRange(byte[] start, byte[] end) {
  static KeyRange of(Table table, TokenRange tokens) {
    return new KeyRange(Keys.start(table.storageId(), tokens), Keys.end(table.storageId(), tokens));
  }

  long tableId() {
    return Keys.tableIdOf(start);
  }

  /** Whether a key that is not below the start is in the range. */
  boolean reaches(byte[] key) {
    return Arrays.compareUnsigned(key, end) < 0;
  }

  KeyRange from(byte[] newStart) {
    return new KeyRange(newStart, end);
  }

  /** The pieces between the start, each of the rising {@code cuts}, and the end. */
  List<KeyRange> cutAt(List<byte[]> cuts) {
    List<KeyRange> pieces = new ArrayList<>();
    byte[] from = start;
    for (byte[] cut : cuts) {
      pieces.add(new KeyRange(from, cut));
      from = cut;
    }
    pieces.add(from(from));
    return pieces;
  }

  void writeTo(BinaryWriter out) {
    out.writeBytes(start).writeBytes(end);
  }

  static KeyRange readFrom(BinaryReader in) {
    return new KeyRange(in.readBytes(), in.readBytes());
  }
}
