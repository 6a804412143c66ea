package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.function.Function;

/** Changed copies of immutable sorted maps. */
final class SortedMaps {
  private SortedMaps() {}

  static <K extends Comparable<K>, V> ImmutableSortedMap<K, V> with(
      ImmutableSortedMap<K, V> map, K key, V value) {
    return ImmutableSortedMap.<K, V>naturalOrder()
        .putAll(without(map, key))
        .put(key, value)
        .buildOrThrow();
  }

  static <K extends Comparable<K>, V> ImmutableSortedMap<K, V> without(
      ImmutableSortedMap<K, V> map, K key) {
    return ImmutableSortedMap.copyOfSorted(Maps.filterKeys(map, other -> !other.equals(key)));
  }

  static <V> ImmutableSortedMap<String, V> index(List<V> values, Function<V, String> name) {
    return ImmutableSortedMap.copyOf(Maps.uniqueIndex(values, name::apply));
  }
}
