package io.colonnade.node.internal.cql.system;

import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serializes plain Java values, for results that the node makes up. */
final class Cells {
  private Cells() {}

  /** The bytes of {@code value} in a column of {@code type}. Sets and maps come out sorted. */
  static byte @Nullable [] of(CqlType type, @Nullable Object value) {
    return value == null ? null : present(type, value);
  }

  private static byte[] present(CqlType type, Object value) {
    if (type instanceof CollectionType collection) {
      List<byte[]> parts = new ArrayList<>();
      partsOf(value).forEach(part -> parts.add(present(collection.partType(parts.size()), part)));
      return Composites.collect(collection, parts);
    }
    return switch ((NativeType) type) {
      case TEXT -> Values.ofText(value.toString());
      case BOOLEAN -> Values.ofBoolean((Boolean) value);
      case INT -> Values.ofInt((Integer) value);
      case BIGINT, TIMESTAMP -> Values.ofLong((Long) value);
      case DOUBLE -> Values.ofLong(Double.doubleToLongBits((Double) value));
      case UUID, TIMEUUID -> Values.ofUuid((UUID) value);
      case INET -> ((InetAddress) value).getAddress();
      default -> (byte[]) value;
    };
  }

  private static Stream<?> partsOf(Object collection) {
    return collection instanceof Map<?, ?> map
        ? map.entrySet().stream().flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
        : ((Collection<?>) collection).stream();
  }
}
