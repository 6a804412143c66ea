package io.colonnade.benchmarks;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Supplier;

/**
 * The last three samples of a trial.
 *
 * @param steady whether they agreed before the trial ran out of windows
 */
record Measurement(List<Sample> samples, boolean steady) {
  static final int SAMPLES = 3;

  private static final int MAX_WINDOWS = 10;
  private static final double TOLERANCE = 1.1;

  /** Drops a first sample, then takes more until three in a row agree within 10%. */
  static Measurement untilSteady(Supplier<Sample> window, List<Metric> metrics) {
    List<Sample> taken = new ArrayList<>(List.of(window.get()));
    while (true) {
      taken.add(window.get());
      if (taken.size() > SAMPLES) {
        Measurement last =
            new Measurement(List.copyOf(taken.subList(taken.size() - SAMPLES, taken.size())), true);
        if (metrics.stream()
            .map(last::statistics)
            .allMatch(values -> values.getMax() <= values.getMin() * TOLERANCE)) {
          return last;
        }
        if (taken.size() == MAX_WINDOWS) {
          return new Measurement(last.samples, false);
        }
      }
    }
  }

  double median(Metric metric) {
    return samples.stream().mapToDouble(metric::of).sorted().toArray()[samples.size() / 2];
  }

  /** Half the distance from the least sample to the greatest, as a share of the median. */
  double spread(Metric metric) {
    DoubleSummaryStatistics values = statistics(metric);
    return (values.getMax() - values.getMin()) / 2 / median(metric);
  }

  private DoubleSummaryStatistics statistics(Metric metric) {
    return samples.stream().mapToDouble(metric::of).summaryStatistics();
  }
}
