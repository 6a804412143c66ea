package io.colonnade.benchmarks;

import io.colonnade.benchmarks.Comparison.Target;
import io.colonnade.benchmarks.load.LoadClient.Driver;
import io.colonnade.benchmarks.load.Window;
import io.colonnade.driver.Session;
import io.colonnade.node.LocalCluster;
import io.colonnade.servers.Jvm;
import io.colonnade.servers.ProcessCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How long things take from the launch of a new JVM to their first answer. */
final class StartTimes {
  static final List<String> NAMES = List.of("start/node", "start/client", "start/three-nodes");

  private static final String QUERY = "SELECT release_version FROM system.local";

  private final Settings settings;

  StartTimes(Settings settings) {
    this.settings = settings;
  }

  List<Result> measure(Predicate<String> selected) {
    List<Result> results = new ArrayList<>();
    if (selected.test("start/node")) {
      results.add(
          result("start/node", 4, () -> server(Server.CASSANDRA), () -> server(Server.NODE)));
    }
    if (selected.test("start/client")) {
      try (ProcessCluster cassandra = Server.CASSANDRA.start(settings)) {
        int port = cassandra.node(0).address().getPort();
        client(Driver.APACHE, port); // The server's own first answers are slow.
        results.add(
            result(
                "start/client",
                2,
                () -> client(Driver.APACHE, port),
                () -> client(Driver.COLONNADE, port)));
      }
    }
    if (selected.test("start/three-nodes")) {
      results.add(
          result(
              "start/three-nodes",
              10,
              () -> server(Server.THREE_CASSANDRAS),
              StartTimes::embedded));
    }
    return results;
  }

  private static Result result(
      String name, double ratio, Supplier<Sample> theirs, Supplier<Sample> ours) {
    return new Result(name, new Target(Metric.START, ratio), repeat(theirs), repeat(ours));
  }

  private static Measurement repeat(Supplier<Sample> start) {
    return new Measurement(Stream.generate(start).limit(Measurement.SAMPLES).toList(), true);
  }

  private Sample server(Server server) {
    long start = System.nanoTime();
    try (ProcessCluster cluster = server.start(settings);
        Session session = Session.connect(cluster.contactPoint())) {
      session.execute(QUERY);
      return since(start);
    }
  }

  private Sample client(Driver driver, int port) {
    long start = System.nanoTime();
    try (ClientProcess client = new ClientProcess(driver, port, settings)) {
      client.query();
      return since(start);
    }
  }

  private static Sample embedded() {
    long start = System.nanoTime();
    try {
      Process jvm =
          new ProcessBuilder(
                  Jvm.tool("java"),
                  "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                  "-cp",
                  Jvm.classPath(),
                  Embedded.class.getName())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      if (jvm.getInputStream().read() < 0) {
        throw new IllegalStateException("The embedded cluster failed; its error is above.");
      }
      Sample sample = since(start);
      jvm.onExit().join();
      return sample;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Sample since(long start) {
    return new Sample(new Window(1, System.nanoTime() - start, 0, 0, 0, 0), 0);
  }

  /** Starts three embedded nodes, and prints their first answer. */
  static final class Embedded {
    private Embedded() {}

    public static void main(String[] args) {
      try (LocalCluster cluster = LocalCluster.start(3);
          Session session = Session.connect(cluster.contactPoint())) {
        System.out.println(session.execute(QUERY).first().orElseThrow().getString(0));
      }
    }
  }
}
