package io.colonnade.it.differential;

import java.util.List;

/**
 * A statement that two servers answered differently.
 *
 * @param history the table's definition, and the writes of this round that both accepted
 */
record Difference(List<String> history, Step step, Outcome expected, Outcome actual) {
  @Override
  public String toString() {
    boolean dependsOnData =
        expected.succeeded()
            && actual.succeeded()
            && expected.columns().equals(actual.columns())
            && expected.variables().equals(actual.variables());
    return "\n=== "
        + step
        + "\n  expected: "
        + expected
        + "\n  actual:   "
        + actual
        + "\n  after:\n    "
        + String.join("\n    ", dependsOnData ? history : history.subList(0, 1))
        + "\n";
  }
}
