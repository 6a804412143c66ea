package io.colonnade.node.internal.admin;

import io.colonnade.node.internal.repair.Job;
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
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * The node's numbers in Prometheus's text format. They are read when scraped, and at no other time.
 */
final class Metrics {
  static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final double MICROS_PER_SECOND = 1e6;

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  /** Kept reachable here, since the registry holds what it counts only weakly. */
  private final NodeView node;

  Metrics(NodeView node) {
    this.node = node;
    RequestStats requests = node.requests();
    node.readings().forEach(this::register);
    for (Job.Kind kind : Job.Kind.values()) {
      registerLatest(
          kind, "progress", "How far the latest job has come, from 0 to 1", Job::progress);
      registerLatest(
          kind,
          "failing",
          "1 if the latest job failed or is trying again",
          job -> job.error() == null ? 0 : 1);
    }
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

  /** A gauge of the latest job of one kind, which is not a number until there has been one. */
  private void registerLatest(Job.Kind kind, String name, String help, ToDoubleFunction<Job> of) {
    Supplier<Number> latest =
        () ->
            node.jobs().get().stream()
                .filter(job -> job.kind() == kind)
                .mapToDouble(of)
                .reduce(Double.NaN, (older, newer) -> newer);
    Gauge.builder("colonnade_job_" + name, latest)
        .description(help)
        .tag("kind", kind.name().toLowerCase(Locale.ROOT))
        .register(registry);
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
