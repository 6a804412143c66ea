package io.colonnade.driver;

/**
 * A column of a result or a table, or a marker of a statement.
 *
 * @param type its type as CQL writes it, such as {@code map<text, int>}
 */
public record ColumnInfo(String name, String type) {}
