package io.colonnade.mapper.internal.write;

import com.google.common.primitives.Bytes;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Joined;
import io.colonnade.mapper.internal.model.Struct;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that hold a joined entity's super columns. */
record SuperColumnRows(Joined joined, KeyCodec names, RowStatements rows) {

  /** A map by encoded name, in which names that the server takes for equal are equal. */
  <V> SortedMap<byte[], V> newMap() {
    return new TreeMap<>(names::compare);
  }

  /** The super columns of an entity. */
  Map<byte[], byte[][]> encode(Object entity) {
    Map<byte[], byte[][]> encoded = newMap();
    if (joined.map().get(entity) instanceof Map<?, ?> map) {
      map.forEach(
          (name, value) -> {
            if (encoded.put(encodeName(name), encodeValue(value)) != null) {
              throw new MappingException(
                  "Two names in " + joined.map().label() + " are equal once they are stored.");
            }
          });
    }
    return encoded;
  }

  byte[] encodeName(@Nullable Object name) {
    Struct struct = joined.nameStruct();
    return struct == null ? names.ofGiven(new Object[] {name}) : names.of(checked(name, struct));
  }

  byte[] @Nullable [] encodeValue(@Nullable Object value) {
    return rows.encode(checked(value, joined.valueStruct()));
  }

  private Object checked(@Nullable Object value, @Nullable Struct struct) {
    if (value == null || (struct != null && !struct.javaType().isInstance(value))) {
      throw new MappingException(
          "%s is %s, and cannot hold %s."
              .formatted(
                  joined.map().label(),
                  joined.map().typeName(),
                  value == null ? "null" : "a " + value.getClass().getName()));
    }
    return value;
  }

  /** The primary key of one super column. */
  static byte[] keyOf(byte[] rowKey, byte[] name) {
    return Bytes.concat(rowKey, name);
  }
}
