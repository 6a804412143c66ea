package io.colonnade.node.internal.admin;

import com.google.common.collect.EvictingQueue;
import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.transport.RequestStats;
import io.colonnade.protocol.error.ErrorCode;
import java.time.Duration;
import java.util.Queue;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Request rates and latency over about the last minute, from samples of the running totals. */
final class Traffic {
  static final Duration SAMPLE_PAUSE = Duration.ofSeconds(5);

  private static final int SAMPLES = 12;

  private record Sample(long nanos, long[] latency, long errors) {}

  /** What happened between two samples. */
  record Window(double seconds, long[] latency, long errors) {
    long requests() {
      return LongStream.of(latency).sum();
    }

    /** The limit of the first bucket by which this share of the requests had been answered. */
    long quantileMicros(double share) {
      double wanted = share * requests();
      int bucket = 0;
      for (long seen = latency[0]; seen < wanted; ) {
        seen += latency[++bucket];
      }
      return RequestStats.bucketLimitMicros(bucket);
    }
  }

  private final RequestStats stats;
  private final Clock clock;
  private final Queue<Sample> samples = EvictingQueue.create(SAMPLES);

  Traffic(RequestStats stats, Clock clock) {
    this.stats = stats;
    this.clock = clock;
    samples.add(now());
  }

  synchronized void sample() {
    samples.add(now());
  }

  synchronized Window recent() {
    Sample first = samples.element();
    Sample last = now();
    long[] latency = last.latency.clone();
    for (int bucket = 0; bucket < latency.length; bucket++) {
      latency[bucket] -= first.latency[bucket];
    }
    double seconds = Math.max(1, last.nanos - first.nanos) / 1e9;
    return new Window(seconds, latency, last.errors - first.errors);
  }

  private Sample now() {
    long errors = Stream.of(ErrorCode.values()).mapToLong(stats::errors).sum();
    return new Sample(clock.nanoTime(), stats.latencyCounts(), errors);
  }
}
