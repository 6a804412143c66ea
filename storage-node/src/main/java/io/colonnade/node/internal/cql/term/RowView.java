package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.RowsBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A row as CQL sees it: with its keys and its partition's static columns, and collections whole.
 */
public final class RowView {
  private final Table table;
  private final Partition partition;
  private final @Nullable Row row;
  private byte @Nullable [][] keyValues;
  private byte @Nullable [][] clusteringValues;

  /**
   * @param partition live data only
   * @param row null for a partition's static columns alone
   */
  public RowView(Table table, Partition partition, @Nullable Row row) {
    this.table = table;
    this.partition = partition;
    this.row = row;
  }

  /** Another row of this partition. */
  public RowView sibling(Row other) {
    RowView view = new RowView(table, partition, other);
    view.keyValues = keyValues;
    return view;
  }

  public PartitionKey key() {
    return partition.key();
  }

  public @Nullable Clustering clustering() {
    return row == null ? null : row.clustering();
  }

  public byte @Nullable [] value(Column column) {
    if (column.isPartitionKey()) {
      if (keyValues == null) {
        keyValues = partition.key().values(table);
      }
      return keyValues[column.position()];
    }
    if (column.isClustering()) {
      if (clusteringValues == null && row != null) {
        clusteringValues = row.clustering().values(table);
      }
      return clusteringValues == null ? null : clusteringValues[column.position()];
    }
    return Elements.wholeValue(holder(column), column);
  }

  /** Adds a column's value to a result, with no copy in between if it is one cell. */
  public void writeTo(RowsBuilder result, Column column) {
    if (column.isPrimaryKey() || column.isMultiCell()) {
      result.add(value(column));
      return;
    }
    Cell cell = holder(column).cell(column);
    if (cell == null) {
      result.add(null);
    } else {
      result.add(cell.array(), cell.offset(), cell.length());
    }
  }

  /** The stored row that has this column's cells. */
  Row holder(Column column) {
    return column.isStatic() ? partition.staticRow() : row == null ? Row.EMPTY : row;
  }
}
