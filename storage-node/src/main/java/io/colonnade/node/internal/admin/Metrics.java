package io.colonnade.node.internal.admin;

import io.colonnade.node.internal.transport.RequestStats;
import io.colonnade.protocol.error.ErrorCode;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.List;
import java.util.Locale;

/**
 * The node's numbers in Prometheus's text format. They are read when scraped, and at no other time.
 */
final class Metrics {
  static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final double MICROS_PER_SECOND = 1e6;

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  /** Kept reachable here, since the registry holds what it counts only weakly. */
  private final List<Reading> readings;

  Metrics(RequestStats requests, List<Reading> toExport) {
    readings = toExport;
    readings.forEach(this::register);
    for (ErrorCode code : ErrorCode.values()) {
      FunctionCounter.builder("colonnade_request_errors", requests, stats -> stats.errors(code))
          .description("Errors sent to clients")
          .tag("error", code.name().toLowerCase(Locale.ROOT))
          .register(registry);
    }
    registry.getPrometheusRegistry().register((Collector) () -> latency(requests));
    new JvmMemoryMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
  }

  String scrape() {
    return registry.scrape(CONTENT_TYPE);
  }

  private void register(Reading reading) {
    String name = "colonnade_" + reading.name();
    if (reading.onlyRises()) {
      FunctionCounter.builder(name, reading, read -> (double) read.value().getAsLong())
          .description(reading.label())
          .register(registry);
    } else {
      Gauge.builder(name, reading.value()::getAsLong)
          .description(reading.label())
          .register(registry);
    }
  }

  private static MetricSnapshot latency(RequestStats requests) {
    long[] counts = requests.latencyCounts();
    double[] limits = new double[counts.length];
    for (int bucket = 0; bucket < RequestStats.BOUNDED_BUCKETS; bucket++) {
      limits[bucket] = RequestStats.bucketLimitMicros(bucket) / MICROS_PER_SECOND;
    }
    limits[RequestStats.BOUNDED_BUCKETS] = Double.POSITIVE_INFINITY;
    return HistogramSnapshot.builder()
        .name("colonnade_request_duration_seconds")
        .help("Time from a statement's arrival to its answer")
        .dataPoint(
            HistogramDataPointSnapshot.builder()
                .classicHistogramBuckets(ClassicHistogramBuckets.of(limits, counts))
                .sum(requests.totalMicros() / MICROS_PER_SECOND)
                .build())
        .build();
  }
}
