package io.colonnade.benchmarks;

import java.util.List;
import java.util.stream.Stream;

/**
 * One row of the report: two trials, and the figures by which they are compared.
 *
 * @param name what the command line calls it: its group, a slash, and the workload
 */
record Comparison(String name, Trial theirs, Trial ours, List<Target> targets) {
  /** Ours should be at least {@code ratio} times better by this metric. */
  record Target(Metric metric, double ratio) {}

  /** All that must be measured for it, in order. */
  Stream<Trial> trials() {
    return theirs.paced() ? Stream.of(theirs.paceSetter(), theirs, ours) : Stream.of(theirs, ours);
  }

  /** Whether a command-line argument is this row's name or its group's. */
  static boolean selects(String argument, String name) {
    return name.equals(argument) || name.startsWith(argument + "/");
  }
}
