package io.colonnade.driver.internal.lane;

import io.colonnade.protocol.types.CqlType;

/**
 * The names and types of a result's columns, or of a statement's markers. Compare layouts by
 * identity.
 */
public interface RowLayout {
  int size();

  String name(int column);

  CqlType type(int column);

  /** The index of the first column with exactly this name, or -1. */
  int find(String name);
}
