package io.colonnade.node.internal.cql.where;

import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns bounds on clustering columns into slices, whichever way each column sorts. */
final class ClusteringRange {
  private ClusteringRange() {}

  /** The rows of {@code slices}, all under the prefix, that also meet the bound on what follows. */
  static List<Slice> narrow(
      Table table, List<Slice> slices, byte[][] prefix, Comparison comparison, byte[][] bound) {
    List<Slice> narrowed = new ArrayList<>();
    for (Slice allowed : beyond(table, prefix, comparison, bound)) {
      for (Slice slice : slices) {
        Slice both = slice.from(allowed.start()).until(allowed.end());
        if (!both.isEmpty()) {
          narrowed.add(both);
        }
      }
    }
    return narrowed;
  }

  /**
   * A tuple is beyond the bound if it agrees with it on the first few columns and is beyond it on
   * the next. Each such case is one slice, on the side that its column's order decides.
   */
  private static List<Slice> beyond(
      Table table, byte[][] prefix, Comparison comparison, byte[][] bound) {
    List<Slice> cases = new ArrayList<>();
    for (int i = 0; i < bound.length; i++) {
      byte[][] agreed = KeyPrefix.concat(prefix, bound, i);
      byte[][] edge = KeyPrefix.concat(prefix, bound, i + 1);
      boolean inclusive = i == bound.length - 1 && comparison.isInclusive();
      boolean descending = table.clustering().get(agreed.length).descending();
      cases.add(
          comparison.isLowerBound() != descending
              ? Slice.of(table, edge, inclusive, agreed, true)
              : Slice.of(table, agreed, true, edge, inclusive));
    }
    return joinTouching(Slice.union(cases));
  }

  private static List<Slice> joinTouching(List<Slice> sorted) {
    List<Slice> joined = new ArrayList<>();
    for (Slice slice : sorted) {
      int last = joined.size() - 1;
      if (last >= 0 && Arrays.equals(joined.get(last).end(), slice.start())) {
        joined.set(last, new Slice(joined.get(last).start(), slice.end(), false));
      } else {
        joined.add(slice);
      }
    }
    return joined;
  }
}
