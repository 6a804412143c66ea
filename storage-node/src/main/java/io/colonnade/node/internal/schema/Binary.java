package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableMap;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The binary form of the maps and optional strings that schema values hold. */
final class Binary {
  private Binary() {}

  static <V> void writeMap(
      Map<String, V> map, BinaryWriter out, BiConsumer<V, BinaryWriter> value) {
    out.writeVarInt(map.size());
    map.forEach((key, item) -> value.accept(item, out.writeString(key)));
  }

  static <V> ImmutableMap<String, V> readMap(BinaryReader in, Function<BinaryReader, V> value) {
    return ImmutableMap.copyOf(
        in.readList(item -> Map.entry(item.readString(), value.apply(item))));
  }

  static void writeStrings(Map<String, String> map, BinaryWriter out) {
    writeMap(map, out, Binary::writeString);
  }

  static ImmutableMap<String, String> readStrings(BinaryReader in) {
    return readMap(in, BinaryReader::readString);
  }

  static void writeString(String value, BinaryWriter out) {
    out.writeString(value);
  }

  static void writeOptional(@Nullable String value, BinaryWriter out) {
    out.writeBoolean(value != null);
    if (value != null) {
      out.writeString(value);
    }
  }

  static @Nullable String readOptionalString(BinaryReader in) {
    return in.readBoolean() ? in.readString() : null;
  }

  static void writeOptional(@Nullable Boolean value, BinaryWriter out) {
    out.writeBoolean(value != null);
    if (value != null) {
      out.writeBoolean(value);
    }
  }

  static @Nullable Boolean readOptionalBoolean(BinaryReader in) {
    return in.readBoolean() ? Boolean.valueOf(in.readBoolean()) : null;
  }
}
