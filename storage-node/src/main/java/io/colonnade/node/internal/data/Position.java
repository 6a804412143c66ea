package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How far a read has come: through all earlier partitions, and through this one up to the edge.
 *
 * @param edge a point between rows, as in a {@link Slice}; null if the partition is finished
 */
public record Position(PartitionKey key, byte @Nullable [] edge) {
  public static Position afterPartition(PartitionKey key) {
    return new Position(key, null);
  }

  public static Position afterRow(PartitionKey key, Clustering row, boolean reversed) {
    return new Position(key, reversed ? row.key() : row.after());
  }

  /** Whether a read reaches this position before the other. */
  public boolean isBefore(Position other, boolean reversed) {
    int order = key.compareTo(other.key);
    if (order != 0) {
      return order < 0;
    }
    if (edge == null || other.edge == null) {
      return edge != null;
    }
    order = Arrays.compareUnsigned(edge, other.edge);
    return reversed ? order > 0 : order < 0;
  }

  static void writeNullable(@Nullable Position position, BinaryWriter out) {
    out.writeBoolean(position != null);
    if (position != null) {
      position.key.writeTo(out);
      out.writeNullableBytes(position.edge);
    }
  }

  static @Nullable Position readNullable(BinaryReader in) {
    return in.readBoolean()
        ? new Position(PartitionKey.readFrom(in), in.readNullableBytes())
        : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Position that && key.equals(that.key) && Arrays.equals(edge, that.edge);
  }

  @Override
  public int hashCode() {
    return 31 * key.hashCode() + Arrays.hashCode(edge);
  }
}
