package io.colonnade.node.internal.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Operations on immutable sorted lists that hand back an argument when nothing changes. */
final class SortedLists {
  private SortedLists() {}

  /** All items of both lists in order, with each pair of equal ones combined. */
  static <T> List<T> merge(List<T> a, List<T> b, Comparator<T> order, BinaryOperator<T> combine) {
    if (a.isEmpty() || b.isEmpty()) {
      return a.isEmpty() ? b : a;
    }
    List<T> merged = new ArrayList<>(Math.max(a.size(), b.size()));
    int i = 0;
    int j = 0;
    while (i < a.size() || j < b.size()) {
      int side = i == a.size() ? 1 : j == b.size() ? -1 : order.compare(a.get(i), b.get(j));
      merged.add(
          side < 0 ? a.get(i++) : side > 0 ? b.get(j++) : combine.apply(a.get(i++), b.get(j++)));
    }
    return merged;
  }

  /** Sorts the list in place, and combines each run of equal items into one. */
  static <T> void sortAndCombine(List<T> items, Comparator<T> order, BinaryOperator<T> combine) {
    if (items.size() < 2) {
      return;
    }
    items.sort(order);
    int last = 0;
    for (int i = 1; i < items.size(); i++) {
      if (order.compare(items.get(last), items.get(i)) == 0) {
        items.set(last, combine.apply(items.get(last), items.get(i)));
      } else {
        items.set(++last, items.get(i));
      }
    }
    if (last + 1 < items.size()) {
      items.subList(last + 1, items.size()).clear();
    }
  }

  /** Replaces each item, in order, by the function's result, and drops it if that is null. */
  @SuppressWarnings("ReferenceEquality") // Identity is how a function says "unchanged" for free.
  static <T> List<T> rewrite(List<T> items, Function<T, @Nullable T> function) {
    List<T> changed = null;
    for (int i = 0; i < items.size(); i++) {
      T result = function.apply(items.get(i));
      if (changed == null && result != items.get(i)) {
        changed = new ArrayList<>(items.subList(0, i));
      }
      if (changed != null && result != null) {
        changed.add(result);
      }
    }
    return changed == null ? items : changed;
  }
}
