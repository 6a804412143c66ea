package io.colonnade.node.internal.settings;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The names that settings may have. An unknown one is refused with the one that was likely meant.
 */
public final class SettingNames {
  public static final String VARIABLE_PREFIX = "COLONNADE_NODE_";

  private final List<String> names;

  public SettingNames(List<String> names) {
    this.names = List.copyOf(names);
  }

  /** Returns the name, if a setting has it. */
  public String require(String name, String origin) {
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "%s: there is no setting '%s'. %s".formatted(origin, name, advice(name, names, "")));
    }
    return name;
  }

  /** Whether the name is a heading that settings stand under. */
  boolean isSection(String name) {
    return names.stream().anyMatch(known -> known.startsWith(name + "."));
  }

  /** Returns the name of the setting that an environment variable stands for. */
  public String ofVariable(String variable) {
    List<String> endings =
        names.stream().map(name -> name.toUpperCase(Locale.ROOT).replaceAll("[-.]", "_")).toList();
    String ending = variable.substring(VARIABLE_PREFIX.length());
    if (!endings.contains(ending)) {
      throw new IllegalArgumentException(
          "%s is no setting. %s".formatted(variable, advice(ending, endings, VARIABLE_PREFIX)));
    }
    return names.get(endings.indexOf(ending));
  }

  private static String advice(String typed, List<String> known, String prefix) {
    List<String> completions = known.stream().filter(name -> name.startsWith(typed)).toList();
    if (completions.size() == 1) {
      return "Did you mean " + prefix + completions.get(0) + "?";
    }
    String nearest = Collections.min(known, Comparator.comparingInt(name -> distance(typed, name)));
    return distance(typed, nearest) <= Math.max(typed.length(), nearest.length()) / 2
        ? "Did you mean " + prefix + nearest + "?"
        : "The settings are " + String.join(", ", known) + ".";
  }

  /** The fewest characters to add, drop or change to get from one to the other, in any case. */
  private static int distance(String one, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int i = 0; i < one.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < other.length(); j++) {
        int changed = diagonal + (one.regionMatches(true, i, other, j, 1) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(changed, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[other.length()];
  }
}
