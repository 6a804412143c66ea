package io.colonnade.node.internal.data;

import com.google.common.hash.Hashing;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What replicas hold for a read, tombstones and expired cells included.
 *
 * @param partitions in order, none empty, and each with its rows in clustering order
 * @param cutOff where a limit stopped the read, so that nothing is known beyond; null if it ended
 */
public record Findings(List<Partition> partitions, @Nullable Position cutOff) {
  public static final Findings NONE = new Findings(List.of(), null);

  private static final Comparator<Partition> ORDER = Comparator.comparing(Partition::key);

  /** Merges two replicas' findings, as far as both of them reach. */
  public Findings merge(Findings other, boolean reversed) {
    boolean mineFirst =
        other.cutOff == null || (cutOff != null && cutOff.isBefore(other.cutOff, reversed));
    Position earliest = mineFirst ? cutOff : other.cutOff;
    return new Findings(
        SortedLists.merge(
            upTo(earliest, reversed), other.upTo(earliest, reversed), ORDER, Partition::merge),
        earliest);
  }

  /** The updates that bring {@code version}, one of those merged into this, up to date. */
  public List<Partition> missingFrom(Findings version) {
    List<Partition> updates = new ArrayList<>();
    int next = 0;
    for (Partition merged : partitions) {
      boolean held =
          next < version.partitions.size()
              && version.partitions.get(next).key().equals(merged.key());
      Partition missing = held ? merged.missingFrom(version.partitions.get(next++)) : merged;
      if (!missing.isEmpty()) {
        updates.add(missing);
      }
    }
    return updates;
  }

  /** About how much memory it holds. */
  public long weight() {
    long weight = 0;
    for (int i = 0; i < partitions.size(); i++) {
      weight += partitions.get(i).weight();
    }
    return weight;
  }

  /** A hash of everything in it. Large values count by their checksums, so stubs will do. */
  public long digest() {
    BinaryWriter out = new BinaryWriter(256);
    writeTo(out, RowCodec.Large.AS_STUBS);
    return Hashing.farmHashFingerprint64().hashBytes(out.array(), 0, out.size()).asLong();
  }

  private List<Partition> upTo(@Nullable Position end, boolean reversed) {
    if (end == null) {
      return partitions;
    }
    return SortedLists.rewrite(
        partitions,
        partition -> {
          int order = partition.key().compareTo(end.key());
          byte[] edge = end.edge();
          if (order != 0 || edge == null) {
            return order <= 0 ? partition : null;
          }
          Slice covered = reversed ? Slice.ALL.from(edge) : Slice.ALL.until(edge);
          return partition.withRows(
              SortedLists.rewrite(
                  partition.rows(), row -> covered.contains(row.clustering().key()) ? row : null));
        });
  }

  public void writeTo(BinaryWriter out) {
    writeTo(out, RowCodec.Large.IN_FULL);
  }

  private void writeTo(BinaryWriter out, RowCodec.Large large) {
    out.writeVarInt(partitions.size());
    for (Partition partition : partitions) {
      partition.writeTo(out, large);
    }
    Position.writeNullable(cutOff, out);
  }

  public static Findings readFrom(BinaryReader in) {
    return new Findings(in.readList(Partition::readFrom), Position.readNullable(in));
  }
}
