package io.colonnade.benchmarks;

import static io.colonnade.benchmarks.Metric.CLIENT_CPU;
import static io.colonnade.benchmarks.Metric.GARBAGE;
import static io.colonnade.benchmarks.Metric.P50;
import static io.colonnade.benchmarks.Metric.P99;
import static io.colonnade.benchmarks.Metric.SERVER_CPU;
import static io.colonnade.benchmarks.Metric.THROUGHPUT;
import static io.colonnade.benchmarks.Server.CASSANDRA;
import static io.colonnade.benchmarks.Server.NODE;
import static io.colonnade.benchmarks.Server.SMALL_NODE;
import static io.colonnade.benchmarks.Server.THREE_CASSANDRAS;
import static io.colonnade.benchmarks.Server.THREE_NODES;
import static io.colonnade.benchmarks.Trial.apache;
import static io.colonnade.benchmarks.Trial.colonnade;

import io.colonnade.benchmarks.Comparison.Target;
import io.colonnade.benchmarks.feature.Variant;
import io.colonnade.benchmarks.load.Workload;
import java.util.List;
import java.util.stream.Stream;

/** Every comparison under load, with its targets. Each changes one thing, except {@code stack}. */
final class Comparisons {
  /** A mapper may cost a tenth more than the same request written by hand. */
  private static final double WITHIN_A_TENTH = 1 / 1.1;

  private Comparisons() {}

  static List<Comparison> all() {
    return Stream.concat(againstPeers().stream(), Variant.all().map(Comparisons::feature)).toList();
  }

  static boolean comparesClientCpu(Trial trial) {
    return againstPeers().stream()
        .filter(row -> row.trials().anyMatch(trial::equals))
        .flatMap(row -> row.targets().stream())
        .anyMatch(target -> target.metric() == CLIENT_CPU);
  }

  private static Comparison feature(Variant variant) {
    return new Comparison(
        "feature/" + variant,
        Trial.feature(CASSANDRA, variant),
        Trial.feature(NODE, variant),
        List.of(x(THROUGHPUT, 1)));
  }

  private static List<Comparison> againstPeers() {
    return List.of(
        drivers("driver/read", Workload.READ, x(CLIENT_CPU, 2), x(GARBAGE, 4)),
        drivers("driver/write", Workload.WRITE, x(CLIENT_CPU, 2), x(GARBAGE, 4)),
        drivers("driver/slice", Workload.SLICE, x(CLIENT_CPU, 1.5)),
        drivers("driver/blocking", Workload.BLOCKING_READ, x(CLIENT_CPU, 1.5), x(P50, 1)),
        drivers("mapper/save", Workload.MAPPED_SAVE, x(CLIENT_CPU, 2)),
        drivers("mapper/find", Workload.MAPPED_FIND, x(CLIENT_CPU, 2)),
        drivers("mapper/slice", Workload.MAPPED_SLICE, x(CLIENT_CPU, 2)),
        byHand("mapper/save-by-hand", Workload.WRITE, Workload.MAPPED_SAVE),
        byHand("mapper/find-by-hand", Workload.READ, Workload.MAPPED_FIND),
        byHand("mapper/slice-by-hand", Workload.SLICE, Workload.MAPPED_SLICE),
        servers("node/read", Workload.READ, x(SERVER_CPU, 3), x(THROUGHPUT, 2)),
        servers("node/slice", Workload.SLICE, x(SERVER_CPU, 3), x(THROUGHPUT, 2)),
        servers("node/write", Workload.WRITE, x(SERVER_CPU, 2), x(THROUGHPUT, 2)),
        servers("node/half-and-half", Workload.HALF_AND_HALF, x(SERVER_CPU, 2), x(THROUGHPUT, 2)),
        new Comparison(
            "node/latency",
            apache(CASSANDRA, Workload.HALF_AND_HALF).atHalfRate(),
            apache(NODE, Workload.HALF_AND_HALF).atHalfRate(),
            List.of(x(P99, 2))),
        servers("node/conditional", Workload.CONDITIONAL_INSERT, x(THROUGHPUT, 5)),
        servers("node/read-128k", Workload.READ_BLOB, x(SERVER_CPU, 2), x(THROUGHPUT, 2)),
        servers("node/write-128k", Workload.WRITE_BLOB, x(SERVER_CPU, 2), x(THROUGHPUT, 2)),
        new Comparison(
            "stack/zipfian",
            apache(CASSANDRA, Workload.MAPPED_ZIPFIAN),
            colonnade(NODE, Workload.MAPPED_ZIPFIAN),
            List.of(x(THROUGHPUT, 3))),
        new Comparison(
            "cluster/half-and-half",
            apache(THREE_CASSANDRAS, Workload.HALF_AND_HALF),
            apache(THREE_NODES, Workload.HALF_AND_HALF),
            List.of(x(THROUGHPUT, 4))),
        new Comparison(
            "cluster/one-against-quorum",
            apache(THREE_NODES, Workload.READ),
            apache(THREE_NODES, Workload.READ_AT_ONE),
            List.of(x(SERVER_CPU, 1))),
        servers("small-cache/read", Workload.READ, x(SERVER_CPU, 3), x(THROUGHPUT, 2)),
        servers("small-cache/slice", Workload.SLICE, x(SERVER_CPU, 3), x(THROUGHPUT, 2)),
        servers("small-cache/write", Workload.WRITE, x(SERVER_CPU, 2), x(THROUGHPUT, 2)),
        servers(
            "small-cache/half-and-half",
            Workload.HALF_AND_HALF,
            x(SERVER_CPU, 2),
            x(THROUGHPUT, 2)),
        servers("width/reversed-slice", Workload.REVERSED_SLICE, x(THROUGHPUT, 1)),
        servers("width/tombstones", Workload.TOMBSTONE_SLICE, x(THROUGHPUT, 1)),
        servers("width/scan", Workload.SCAN, x(THROUGHPUT, 1)),
        servers("width/counter", Workload.COUNTER, x(THROUGHPUT, 1)));
  }

  private static Comparison drivers(String name, Workload workload, Target... targets) {
    return new Comparison(
        name, apache(CASSANDRA, workload), colonnade(CASSANDRA, workload), List.of(targets));
  }

  private static Comparison byHand(String name, Workload cql, Workload mapped) {
    return new Comparison(
        name,
        colonnade(CASSANDRA, cql),
        colonnade(CASSANDRA, mapped),
        List.of(x(CLIENT_CPU, WITHIN_A_TENTH)));
  }

  private static Comparison servers(String name, Workload workload, Target... targets) {
    return new Comparison(
        name, apache(CASSANDRA, workload), apache(nodeFor(name), workload), List.of(targets));
  }

  /** The rows of the group {@code small-cache} run on the node with little memory. */
  private static Server nodeFor(String name) {
    return Comparison.selects("small-cache", name) ? SMALL_NODE : NODE;
  }

  private static Target x(Metric metric, double ratio) {
    return new Target(metric, ratio);
  }
}
