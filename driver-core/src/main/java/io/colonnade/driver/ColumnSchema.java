package io.colonnade.driver;

/**
 * A column of a table.
 *
 * @param type its type as the server writes it, such as {@code frozen<list<int>>}
 * @param descending whether it is a clustering column that sorts from high to low
 */
public record ColumnSchema(String name, String type, Kind kind, boolean descending) {
  /** A column's part in its table. */
  public enum Kind {
    /** Part of the row key, which places the data. */
    PARTITION_KEY,
    /** Part of the key that sorts rows within a partition. */
    CLUSTERING,
    /** One value for the whole partition. */
    STATIC,
    /** One value for each row. */
    REGULAR
  }
}
