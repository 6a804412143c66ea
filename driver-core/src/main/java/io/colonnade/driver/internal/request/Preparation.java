package io.colonnade.driver.internal.request;

import io.colonnade.driver.internal.result.Layout;

/**
 * What a server said of a statement, with all that follows from it worked out once.
 *
 * @param generation the schema generation at which it was asked
 * @param keyspace of the statement's table, or empty if it has no marker to tell
 * @param columnsFixed whether the columns cannot change without the server's saying so, even in
 *     version 4
 */
record Preparation(
    int generation,
    byte[] id,
    byte[] resultMetadataId,
    Layout variables,
    Layout columns,
    String keyspace,
    int[] keyIndexes,
    boolean idempotent,
    boolean columnsFixed) {

  Preparation withColumns(byte[] newMetadataId, Layout newColumns) {
    return new Preparation(
        generation,
        id,
        newMetadataId,
        variables,
        newColumns,
        keyspace,
        keyIndexes,
        idempotent,
        columnsFixed);
  }
}
