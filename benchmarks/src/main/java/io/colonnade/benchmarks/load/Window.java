package io.colonnade.benchmarks.load;

import java.util.Arrays;

/**
 * What a client JVM did in one stretch of load. It travels to the runner as one line.
 *
 * @param cpuNanos of the whole process, with collection and compilation
 * @param p99Nanos zero where latency was not measured, like {@code p50Nanos}
 */
public record Window(
    long requests, long nanos, long cpuNanos, long allocatedBytes, long p50Nanos, long p99Nanos) {

  /** The inverse of {@link #line}. */
  public static Window parse(String line) {
    long[] n = Arrays.stream(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    return new Window(n[0], n[1], n[2], n[3], n[4], n[5]);
  }

  String line() {
    return requests
        + " "
        + nanos
        + " "
        + cpuNanos
        + " "
        + allocatedBytes
        + " "
        + p50Nanos
        + " "
        + p99Nanos;
  }
}
