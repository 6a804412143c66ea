package io.colonnade.benchmarks;

/** What is compared. */
enum Metric {
  THROUGHPUT("per second"),
  SERVER_CPU("server CPU, µs"),
  CLIENT_CPU("client CPU, µs"),
  GARBAGE("client garbage, bytes"),
  P50("median latency, µs"),
  P99("p99 latency, µs"),
  START("seconds");

  private final String label;

  Metric(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** CPU and garbage are for each request. */
  double of(Sample sample) {
    double requests = (double) sample.client().requests();
    return switch (this) {
      case THROUGHPUT -> requests * 1e9 / sample.client().nanos();
      case SERVER_CPU -> sample.serverCpuNanos() / 1e3 / requests;
      case CLIENT_CPU -> sample.client().cpuNanos() / 1e3 / requests;
      case GARBAGE -> sample.client().allocatedBytes() / requests;
      case P50 -> sample.client().p50Nanos() / 1e3;
      case P99 -> sample.client().p99Nanos() / 1e3;
      case START -> sample.client().nanos() / 1e9;
    };
  }

  /** How many times better ours is. Below 1, it is worse. */
  double advantage(double theirs, double ours) {
    return this == THROUGHPUT ? ours / theirs : theirs / ours;
  }
}
