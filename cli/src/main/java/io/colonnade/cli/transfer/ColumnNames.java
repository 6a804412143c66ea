package io.colonnade.cli.transfer;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds a table's columns by a file's names: "Unit Price" and "unitPrice" are {@code unit_price}.
 */
final class ColumnNames {
  static final int UNKNOWN = -1;
  static final int SKIPPED = -2;

  private static final CharMatcher FILLER = CharMatcher.whitespace().or(CharMatcher.anyOf("_-"));

  private final List<String> names;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> loose = new HashMap<>();
  private final Set<String> skipped;

  ColumnNames(List<String> names, List<String> skipped) {
    this.names = names;
    this.skipped = skipped.stream().map(ColumnNames::loosen).collect(Collectors.toSet());
    for (int i = 0; i < names.size(); i++) {
      exact.put(names.get(i), i);
      loose.merge(loosen(names.get(i)), i, (first, second) -> UNKNOWN);
    }
  }

  /** The index of a column, or {@link #UNKNOWN} or {@link #SKIPPED}. */
  int find(String name) {
    if (!skipped.isEmpty() && skipped.contains(loosen(name))) {
      return SKIPPED;
    }
    Integer index = exact.get(name);
    return index != null ? index : loose.getOrDefault(loosen(name), UNKNOWN);
  }

  String name(int column) {
    return names.get(column);
  }

  String unknown(String name) {
    return "the table has no column '%s' (it has %s); rename it, or leave it out with --skip"
        .formatted(name, String.join(", ", names));
  }

  private static String loosen(String name) {
    return FILLER
        .removeFrom(Normalizer.normalize(name, Normalizer.Form.NFKC))
        .toLowerCase(Locale.ROOT);
  }
}
