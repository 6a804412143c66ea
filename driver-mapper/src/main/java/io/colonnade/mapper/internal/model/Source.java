package io.colonnade.mapper.internal.model;

import org.jspecify.annotations.Nullable;

/** Gives one value for an object that is being built: from a row, a user type or another object. */
@FunctionalInterface
public interface Source {
  /** The value in {@code from}. The row number means something only when that is a page of rows. */
  @Nullable Object read(Object from, int row);
}
