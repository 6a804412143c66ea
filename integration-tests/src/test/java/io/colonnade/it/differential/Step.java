package io.colonnade.it.differential;

import java.util.List;

/**
 * One statement and all that is sent with it.
 *
 * @param values for a prepared statement, each marker's value as a literal, or {@link #UNSET}
 * @param timestamp for writes that name none
 * @param nowInSeconds stands in for the servers' clocks, so that both expire the same cells
 */
record Step(
    String cql,
    boolean writes,
    boolean prepared,
    List<String> values,
    int pageSize,
    long timestamp,
    int nowInSeconds) {
  static final String UNSET = "unset";
  static final int UNPAGED = 0;

  Step reworded(String newCql) {
    return new Step(newCql, writes, prepared, values, pageSize, timestamp, nowInSeconds);
  }

  /** This query with more selectors at the end of its list. */
  Step alsoSelecting(String selectors) {
    // DISTINCT takes no regular columns, but is the same as the first row of each partition.
    String rows =
        cql.replaceFirst("(?s)DISTINCT (.*?)( LIMIT \\S+)?$", "$1 PER PARTITION LIMIT 1$2");
    return reworded(rows.replaceFirst(" FROM ", ", " + selectors + " FROM "));
  }

  Step unpaged() {
    return new Step(cql, writes, prepared, values, UNPAGED, timestamp, nowInSeconds);
  }

  @Override
  public String toString() {
    return cql
        + ";  --"
        + (prepared ? " bound to " + values + "," : "")
        + (writes ? " timestamp " + timestamp : " page size " + pageSize)
        + ", now "
        + nowInSeconds % 1000;
  }
}
