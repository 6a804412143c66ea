package io.colonnade.driver.internal.lane;

/** Turns one row of a page into an object. */
@FunctionalInterface
public interface RowReader<T> {
  T read(RowPage page, int row);
}
