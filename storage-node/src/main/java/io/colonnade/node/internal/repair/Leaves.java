package io.colonnade.node.internal.repair;

import com.google.common.math.IntMath;
import io.colonnade.node.internal.replica.layout.Keys;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The leaves of every table's hash tree: equal shares of the ring, the same on all nodes. */
final class Leaves {
  private static final int BITS = 10;
  static final int COUNT = 1 << BITS;

  private Leaves() {}

  static int of(long token) {
    return (int) ((token ^ Long.MIN_VALUE) >>> (Long.SIZE - BITS));
  }

  static int first(KeyRange range) {
    return of(Keys.tokenOf(range.start()));
  }

  static int last(KeyRange range) {
    if (Keys.tableIdOf(range.end()) != range.tableId()) {
      return COUNT - 1;
    }
    int leaf = of(Keys.tokenOf(range.end()));
    return range.reaches(start(range.tableId(), leaf)) ? leaf : leaf - 1;
  }

  /** The bound before a leaf's keys. Leaf {@link #COUNT} gives the bound after the table. */
  static byte[] start(long tableId, int leaf) {
    return Keys.at(tableId + leaf / COUNT, ((long) leaf << (Long.SIZE - BITS)) ^ Long.MIN_VALUE);
  }

  /** Cuts a range at the edges of leaves, into at most {@code parts} pieces. */
  static List<KeyRange> split(KeyRange range, int parts) {
    int first = first(range);
    int last = last(range);
    int step = IntMath.divide(last - first + 1, parts, RoundingMode.CEILING);
    List<byte[]> cuts = new ArrayList<>();
    for (int leaf = first + step; leaf <= last; leaf += step) {
      cuts.add(start(range.tableId(), leaf));
    }
    return range.cutAt(cuts);
  }
}
