package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table whose rows are computed on demand. It takes any SELECT, and no writes. */
public interface VirtualTable {
  Table table();

  /** Throws unless the role may read it. */
  default void authorize(Access access) {}

  /**
   * Produces rows in any order. Each has a value or null for each of {@link Table#columns()}, with
   * collections whole. The caller sorts, filters and pages.
   *
   * @param keys the partitions wanted, or null for all. Rows of others are ignored
   */
  void rows(
      Execution execution,
      @Nullable List<byte[]> keys,
      Callback<List<byte[] @Nullable []>> callback);
}
