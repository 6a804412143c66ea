package io.colonnade.node.internal.cql.value;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps sets and maps in the one form that is stored and compared: sorted, with no repeats. */
public final class Composites {
  private Composites() {}

  /** Makes a collection of parts in any order. Of equal map keys, the last value stays. */
  public static byte[] collect(CollectionType type, List<byte[]> parts) {
    if (type instanceof ListType) {
      return type.join(parts);
    }
    int step = type.partsPerEntry();
    Map<byte[], byte[]> entries = new TreeMap<>(type.partType(0)::compare);
    for (int i = 0; i < parts.size(); i += step) {
      entries.put(parts.get(i), parts.get(i + step - 1));
    }
    List<byte[]> sorted = new ArrayList<>(parts.size());
    entries.forEach(
        (key, value) -> {
          sorted.add(key);
          if (type instanceof MapType) {
            sorted.add(value);
          }
        });
    return type.join(sorted);
  }

  /** Whether a value of the type can need {@link #sort}. */
  public static boolean hasSortedPart(CqlType type) {
    return type instanceof SetType
        || type instanceof MapType
        || type.children().stream().anyMatch(Composites::hasSortedPart);
  }

  /** Sorts every set and map inside a valid value, since clients send them in any order. */
  public static byte[] sort(CqlType type, byte[] value) {
    if (type instanceof CollectionType collection) {
      if (type.children().stream().noneMatch(Composites::hasSortedPart)) {
        return type instanceof ListType || collection.isInOrder(value, 0, value.length)
            ? value
            : collect(collection, collection.split(value));
      }
      List<byte[]> parts = collection.split(value);
      for (int i = 0; i < parts.size(); i++) {
        parts.set(i, sort(collection.partType(i), parts.get(i)));
      }
      return collect(collection, parts);
    }
    if (type instanceof VectorType vector && hasSortedPart(type)) {
      return vector.join(vector.split(value).stream().map(e -> sort(vector.element(), e)).toList());
    }
    if (type instanceof FieldsType fields && value.length > 0 && hasSortedPart(type)) {
      byte[] @Nullable [] parts = fields.split(value);
      for (int i = 0; i < parts.length; i++) {
        if (parts[i] != null) {
          parts[i] = sort(fields.fieldTypes().get(i), parts[i]);
        }
      }
      return fields.join(parts);
    }
    return value;
  }

  /** The elements of a list that is not stored, and so may hold nulls. */
  public static byte[] @Nullable [] nullableElements(byte[] listOrSet) {
    WireReader in = new WireReader(listOrSet);
    byte[] @Nullable [] elements = new byte[in.checkCount(in.readInt(), Integer.BYTES)][];
    Arrays.setAll(elements, i -> in.readBytes());
    return elements;
  }

  /** The inverse of {@link #nullableElements}. */
  public static byte[] nullableList(byte[] @Nullable [] elements) {
    WireWriter out = new WireWriter().writeInt(elements.length);
    for (byte[] element : elements) {
      out.writeBytes(element);
    }
    return out.toByteArray();
  }

  /** The value of a map at a key, or a set's own copy of an element, or null if there is none. */
  public static byte @Nullable [] lookUp(CollectionType type, byte[] collection, byte[] key) {
    List<byte[]> parts = type.split(collection);
    int step = type.partsPerEntry();
    for (int i = 0; i < parts.size(); i += step) {
      if (type.partType(0).compare(parts.get(i), key) == 0) {
        return parts.get(i + step - 1);
      }
    }
    return null;
  }

  /** The type of a list's or set's elements, or of a map's values. */
  public static CqlType valueType(CollectionType type) {
    return type.partType(type.partsPerEntry() - 1);
  }

  /** A list's or set's elements, or a map's values. */
  public static List<byte[]> values(CollectionType type, byte[] collection) {
    return column(type, collection, type.partsPerEntry() - 1);
  }

  /** A list's or set's elements, or a map's keys. */
  public static List<byte[]> keys(CollectionType type, byte[] collection) {
    return column(type, collection, 0);
  }

  private static List<byte[]> column(CollectionType type, byte[] collection, int first) {
    List<byte[]> parts = type.split(collection);
    List<byte[]> column = new ArrayList<>();
    for (int i = first; i < parts.size(); i += type.partsPerEntry()) {
      column.add(parts.get(i));
    }
    return column;
  }
}
