package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Picks ranges of the ring by their replicas. */
final class Ranges {
  private Ranges() {}

  /** The table's ranges whose replicas pass the test, with neighbours joined. */
  static List<KeyRange> where(ClusterMetadata metadata, Table table, Predicate<Replicas> test) {
    List<TokenRange> ranges =
        metadata.placement(table.keyspace()).ranges().stream()
            .filter(test)
            .map(Replicas::range)
            .toList();
    return joined(table, ranges);
  }

  /** The keys of ranges that are in token order, with neighbours joined. */
  static List<KeyRange> joined(Table table, List<TokenRange> ranges) {
    List<TokenRange> joined = new ArrayList<>();
    for (TokenRange range : ranges) {
      int last = joined.size() - 1;
      if (last >= 0 && joined.get(last).last() + 1 == range.first()) {
        joined.set(last, new TokenRange(joined.get(last).first(), range.last()));
      } else {
        joined.add(range);
      }
    }
    return joined.stream().map(range -> KeyRange.of(table, range)).toList();
  }
}
