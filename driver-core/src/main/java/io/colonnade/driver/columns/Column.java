package io.colonnade.driver.columns;

/**
 * A name, its value and the time of the write that set it.
 *
 * @param timestamp microseconds since the epoch; of two writes to one column, the greater wins
 */
public record Column<N, V>(N name, V value, long timestamp) {}
