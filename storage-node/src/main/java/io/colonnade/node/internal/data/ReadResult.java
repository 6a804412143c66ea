package io.colonnade.node.internal.data;

import java.util.List;

/**
 * What a query sees: merged, live rows in the command's order.
 *
 * <p>A partition with no rows has a live static row, and no live row in any of the slices. It is
 * never reported for a partition that the command resumed inside.
 *
 * @param exhausted whether nothing follows. If false there may be more, whether or not the limit
 *     was reached, and the result is not empty: go on {@link ReadCommand#after} its last row.
 */
public record ReadResult(List<Partition> partitions, boolean exhausted) {
  public static final ReadResult EMPTY = new ReadResult(List.of(), true);
}
