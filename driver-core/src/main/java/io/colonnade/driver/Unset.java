package io.colonnade.driver;

/** A bound value that leaves its column as it is, where null would delete it. */
public enum Unset {
  /** The only instance. */
  VALUE
}
