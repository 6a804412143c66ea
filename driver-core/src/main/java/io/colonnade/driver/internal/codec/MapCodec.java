package io.colonnade.driver.internal.codec;

import io.colonnade.protocol.bytes.BigEndian;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Maps, read in the server's order unless a sorted map is asked for. */
final class MapCodec implements CellCodec<Map<?, ?>> {
  private final CellCodec<Object> keys;
  private final CellCodec<Object> values;
  private final boolean sorted;

  private MapCodec(CellCodec<Object> keys, CellCodec<Object> values, boolean sorted) {
    this.keys = keys;
    this.values = values;
    this.sorted = sorted;
  }

  static @Nullable MapCodec of(Class<?> raw, IntFunction<CellCodec<Object>> children) {
    boolean sorted = !raw.isAssignableFrom(LinkedHashMap.class);
    if (!Map.class.isAssignableFrom(raw) || (sorted && !raw.isAssignableFrom(TreeMap.class))) {
      return null;
    }
    return new MapCodec(children.apply(0), children.apply(1), sorted);
  }

  @Override
  public void write(Map<?, ?> map, ValueBuffer out) {
    // The count is that of the entries seen, since a concurrent map's size can differ from it.
    int countAt = out.size();
    out.putInt(0);
    int count = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Parts.addElement(keys, entry.getKey(), out);
      Parts.addElement(values, entry.getValue(), out);
      count++;
    }
    BigEndian.putInt(out.array(), countAt, count);
  }

  @Override
  public Map<?, ?> read(byte[] bytes, int offset, int length) {
    Parts parts = new Parts(bytes, offset, length);
    int count = parts.readCount();
    Map<Object, Object> map = sorted ? new TreeMap<>() : new LinkedHashMap<>(count + count / 3 + 1);
    for (int i = 0; i < count; i++) {
      map.put(parts.readElement(keys), parts.readElement(values));
    }
    return map;
  }
}
