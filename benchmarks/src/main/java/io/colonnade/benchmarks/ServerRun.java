package io.colonnade.benchmarks;

import io.colonnade.benchmarks.load.LoadClient.Driver;
import io.colonnade.benchmarks.load.Table;
import io.colonnade.benchmarks.load.Window;
import io.colonnade.servers.ProcessCluster;
import io.colonnade.servers.ServerProcess;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One server with its client JVMs. Only one runs at a time, so that none disturbs another. */
final class ServerRun implements AutoCloseable {
  /** Touched at the start, or the client that allocates less would pay for page faults longer. */
  private static final String[] CLIENT_HEAP = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"};

  private final Server server;
  private final Settings settings;
  private final ProcessCluster cluster;
  private final Map<Driver, ClientProcess> clients = new EnumMap<>(Driver.class);
  private final Set<Table> filled = EnumSet.noneOf(Table.class);
  private Driver apache = Driver.APACHE;

  ServerRun(Server server, Settings settings) {
    this.server = server;
    this.settings = settings;
    this.cluster = server.start(settings);
  }

  /**
   * Sends all the trials in turn for the warm-up time, which warms the server and each client, and
   * then chooses the Apache driver's better thread count.
   */
  void warmUp(List<Trial> trials) {
    List<Trial> light =
        trials.stream().filter(trial -> !trial.paced() && !trial.isHeavy()).toList();
    if (light.isEmpty()) {
      return;
    }
    light.forEach(this::fill);
    // Several Cassandras share the cores, and each has all of its code to compile.
    int jvms = server.isCassandra() ? server.nodes() : 1;
    Duration each = settings.warmUp.multipliedBy(jvms).dividedBy(2L * light.size());
    // With one node the Apache driver has one connection, and so uses one thread anyway.
    Driver tuned = server.nodes() > 1 ? Driver.APACHE_ONE_IO_THREAD : Driver.APACHE;
    for (Driver driver : List.of(Driver.APACHE, tuned)) {
      apache = driver;
      light.forEach(trial -> sample(trial, each, 0));
    }
    if (tuned != Driver.APACHE) {
      chooseApacheThreads(light.get(0));
    }
  }

  /** A rate of zero means flat out. */
  Measurement measure(Trial trial, double perSecond, boolean comparesClients) {
    fill(trial);
    // On a server that sets the pace, a client that is still compiling shows only in its CPU.
    return Measurement.untilSteady(
        () -> sample(trial, settings.window, perSecond),
        comparesClients
            ? List.of(Metric.THROUGHPUT, Metric.CLIENT_CPU)
            : List.of(Metric.THROUGHPUT));
  }

  private void chooseApacheThreads(Trial trial) {
    Map<Driver, Double> rates = new EnumMap<>(Driver.class);
    for (int round = 0; round < 2; round++) {
      for (Driver driver : List.of(Driver.APACHE, Driver.APACHE_ONE_IO_THREAD)) {
        apache = driver;
        rates.merge(driver, Metric.THROUGHPUT.of(sample(trial, settings.window, 0)), Math::max);
      }
    }
    apache = Collections.max(rates.entrySet(), Map.Entry.comparingByValue()).getKey();
    System.err.println(server + ": the Apache driver's requests a second: " + rates);
  }

  private void fill(Trial trial) {
    if (filled.add(trial.workload().table())) {
      client(trial).fill(trial.workload().table(), server.nodes());
    }
  }

  private Sample sample(Trial trial, Duration length, double perSecond) {
    ClientProcess client = client(trial);
    long before = serverCpuNanos();
    Window window = client.run(trial, length, perSecond);
    return new Sample(window, serverCpuNanos() - before);
  }

  private ClientProcess client(Trial trial) {
    return clients.computeIfAbsent(
        trial.apacheDriver() ? apache : Driver.COLONNADE,
        driver ->
            new ClientProcess(driver, cluster.node(0).address().getPort(), settings, CLIENT_HEAP));
  }

  private long serverCpuNanos() {
    return cluster.nodes().stream().mapToLong(node -> node.cpuTime().toNanos()).sum();
  }

  @Override
  public void close() {
    clients.values().forEach(ClientProcess::close);
    if (!settings.nodeOptions.isEmpty() && !server.isCassandra()) {
      cluster.nodes().forEach(ServerProcess::stop); // Lets a profiler write its file.
    }
    cluster.close();
  }
}
