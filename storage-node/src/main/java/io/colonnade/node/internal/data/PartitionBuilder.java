package io.colonnade.node.internal.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers changes to one partition, in any order. It is spent once it has built. */
public final class PartitionBuilder {
  private static final Comparator<RowBuilder> ORDER = Comparator.comparing(RowBuilder::clustering);

  private final PartitionKey key;
  private final List<RowBuilder> rows = new ArrayList<>(1);
  private final List<RangeTombstone> ranges = new ArrayList<>();
  private Stamp deletion = Stamp.NONE;
  private @Nullable RowBuilder staticRow;

  public PartitionBuilder(PartitionKey key) {
    this.key = key;
  }

  /** Deletes the partition. */
  public PartitionBuilder delete(Stamp partitionDeletion) {
    deletion = deletion.max(partitionDeletion);
    return this;
  }

  /** Deletes a slice of the rows, in a table with clustering columns. */
  public PartitionBuilder delete(Slice slice, Stamp rangeDeletion) {
    if (!slice.isEmpty()) {
      ranges.add(new RangeTombstone(slice, rangeDeletion));
    }
    return this;
  }

  /** Begins changes to a row. One row may be begun many times. */
  public RowBuilder row(Clustering clustering) {
    RowBuilder row = new RowBuilder(clustering);
    rows.add(row);
    return row;
  }

  /** The row for the static columns. */
  public RowBuilder staticRow() {
    if (staticRow == null) {
      staticRow = new RowBuilder(Clustering.EMPTY);
    }
    return staticRow;
  }

  /** Adds all of another version of the partition. */
  public PartitionBuilder add(Partition partition) {
    ranges.addAll(partition.ranges());
    staticRow().add(partition.staticRow());
    partition.rows().forEach(row -> row(row.clustering()).add(row));
    return delete(partition.deletion());
  }

  public Partition build() {
    SortedLists.sortAndCombine(rows, ORDER, RowBuilder::absorb);
    List<Row> built = new ArrayList<>(rows.size());
    for (RowBuilder builder : rows) {
      Row row = builder.build();
      if (!row.isEmpty()) {
        built.add(row);
      }
    }
    Row statics = staticRow == null ? Row.EMPTY : staticRow.build();
    return new Partition(key, deletion, statics, RangeTombstone.canonical(ranges), built)
        .withoutHidden();
  }
}
