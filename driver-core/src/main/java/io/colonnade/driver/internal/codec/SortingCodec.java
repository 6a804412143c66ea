package io.colonnade.driver.internal.codec;

import io.colonnade.protocol.types.CollectionType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Puts a set or a map in order. A server does that itself only for a value that is not inside
 * another.
 */
final class SortingCodec implements CellCodec<Object> {
  private final CollectionType type;
  private final CellCodec<Object> unsorted;

  SortingCodec(CollectionType type, CellCodec<Object> unsorted) {
    this.type = type;
    this.unsorted = unsorted;
  }

  @Override
  public void write(Object value, ValueBuffer out) {
    int start = out.size();
    unsorted.write(value, out);
    if (type.isInOrder(out.array(), start, out.size() - start)) {
      return;
    }
    List<byte[]> parts = type.split(Arrays.copyOfRange(out.array(), start, out.size()));
    List<List<byte[]>> entries = new ArrayList<>();
    for (int i = 0; i < parts.size(); i += type.partsPerEntry()) {
      entries.add(parts.subList(i, i + type.partsPerEntry()));
    }
    entries.sort(Comparator.comparing(entry -> entry.get(0), type.partType(0)::compare));
    List<byte[]> sorted = new ArrayList<>(parts.size());
    entries.forEach(sorted::addAll);
    byte[] joined = type.join(sorted);
    System.arraycopy(joined, 0, out.array(), start, joined.length);
  }

  @Override
  public Object read(byte[] bytes, int offset, int length) {
    return unsorted.read(bytes, offset, length);
  }
}
