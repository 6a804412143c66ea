package io.colonnade.benchmarks;

import io.colonnade.benchmarks.Comparison.Target;

/** One line of the report. */
record Result(String name, Target target, Measurement theirs, Measurement ours) {
  Metric metric() {
    return target.metric();
  }

  double ratio() {
    return metric().advantage(theirs.median(metric()), ours.median(metric()));
  }

  boolean isMet() {
    return ratio() >= target.ratio();
  }
}
