package io.colonnade.node.internal.schema;

import io.colonnade.protocol.types.CqlType;

/**
 * A column of a table.
 *
 * @param id names the column in stored data. It is small, survives a rename, and is never reused in
 *     its table, so the cells of a dropped column stay hidden when its name is added again
 * @param position the index within the partition key or the clustering key; -1 for other columns
 * @param descending whether this is a clustering column that sorts in reverse
 */
public record Column(
    int id, String name, CqlType type, Kind kind, int position, boolean descending) {

  /** The part that a column plays, in the order that {@code SELECT *} lists them. */
  public enum Kind {
    PARTITION_KEY,
    CLUSTERING,
    STATIC,
    REGULAR
  }

  public boolean isPartitionKey() {
    return kind == Kind.PARTITION_KEY;
  }

  public boolean isClustering() {
    return kind == Kind.CLUSTERING;
  }

  public boolean isPrimaryKey() {
    return isPartitionKey() || isClustering();
  }

  public boolean isStatic() {
    return kind == Kind.STATIC;
  }

  /** Whether each element or field is a cell of its own: a non-frozen collection or user type. */
  public boolean isMultiCell() {
    return type.isMultiCell();
  }

  Column withName(String newName) {
    return new Column(id, newName, type, kind, position, descending);
  }

  Column withType(CqlType newType) {
    return new Column(id, name, newType, kind, position, descending);
  }
}
