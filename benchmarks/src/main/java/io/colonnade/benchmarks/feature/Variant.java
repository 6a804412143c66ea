package io.colonnade.benchmarks.feature;

import java.util.Locale;
import java.util.stream.Stream;

/**
 * One feature, through one interface, at one size.
 *
 * @param size the lines, columns, keys, rows, contenders or KiB of one call
 */
public record Variant(Feature feature, Api api, Form form, int size) {
  /** What the application calls. */
  public enum Api {
    CQL,
    COLUMNS,
    MAPPER,
    DAO,
    STORE
  }

  /** How it waits. */
  public enum Form {
    ASYNC,
    BLOCKING,
    PUBLISHER
  }

  public static Stream<Variant> all() {
    return Stream.of(Feature.values()).flatMap(Feature::variants);
  }

  /** The inverse of {@link #toString}. */
  public static Variant named(String name) {
    return all().filter(variant -> variant.toString().equals(name)).findFirst().orElseThrow();
  }

  @Override
  public String toString() {
    String name = feature + "/" + api + "/" + form + "/" + size;
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
