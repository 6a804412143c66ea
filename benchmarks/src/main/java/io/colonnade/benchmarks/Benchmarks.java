package io.colonnade.benchmarks;

import static java.util.Objects.requireNonNull;

import io.colonnade.benchmarks.Comparison.Target;
import io.colonnade.benchmarks.healing.HealingRates;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command that runs the chosen comparisons and reports them. */
@Command(
    name = "benchmarks",
    mixinStandardHelpOptions = true,
    description = "Times Colonnade beside Apache Cassandra and its Java driver.")
public final class Benchmarks implements Callable<Integer> {
  private static final List<String> HEADLINE =
      List.of("driver", "mapper", "node", "stack", "cluster", "start");

  @Mixin final Settings settings = new Settings();

  @Parameters(
      paramLabel = "ROW",
      description =
          "Rows such as node/read, or groups such as node. Default: driver, mapper, node, stack, cluster and start.")
  List<String> rows = new ArrayList<>();

  @Option(names = "--ours-only", description = "For profiling: skips the peer, and so the report.")
  boolean oursOnly;

  private final Map<Trial, Measurement> measured = new HashMap<>();

  /** See {@code --help}. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmarks()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    List<String> names =
        Stream.of(
                Comparisons.all().stream().map(Comparison::name),
                StartTimes.NAMES.stream(),
                Stream.of("memory", "healing"))
            .flatMap(group -> group)
            .toList();
    for (String row : rows) {
      if (names.stream().noneMatch(name -> Comparison.selects(row, name))) {
        System.err.println(
            "There is no row " + row + ". The rows are " + String.join(", ", names) + ".");
        return CommandLine.ExitCode.USAGE;
      }
    }
    List<Comparison> comparisons =
        Comparisons.all().stream().filter(c -> isSelected(c.name())).toList();
    if (oursOnly) {
      for (Server server : Server.values()) {
        run(
            server,
            on(server, comparisons.stream().map(Comparison::ours).filter(ours -> !ours.paced())));
      }
      return CommandLine.ExitCode.OK;
    }
    for (Server server : Server.values()) {
      run(server, on(server, comparisons.stream().flatMap(Comparison::trials)));
    }
    List<Result> results = new ArrayList<>();
    for (Comparison comparison : comparisons) {
      for (Target target : comparison.targets()) {
        results.add(
            new Result(comparison.name(), target, of(comparison.theirs()), of(comparison.ours())));
      }
    }
    results.addAll(new StartTimes(settings).measure(this::isSelected));
    List<String> tables = new ArrayList<>();
    if (!results.isEmpty()) {
      tables.add(Report.table(results));
    }
    if (isSelected("memory")) {
      tables.add(new MemoryUse(settings).table());
    }
    if (isSelected("healing")) {
      tables.add(HealingRates.table(settings.ourNodes(), Math.toIntExact(settings.keys)));
    }
    String report = String.join("\n", tables);
    Files.createDirectories(settings.out);
    Files.writeString(settings.out.resolve("results.md"), report);
    Files.writeString(settings.out.resolve("results.svg"), Report.chart(results));
    System.out.print(report);
    return CommandLine.ExitCode.OK;
  }

  private boolean isSelected(String name) {
    return (rows.isEmpty() ? HEADLINE : rows)
        .stream().anyMatch(row -> Comparison.selects(row, name));
  }

  private static List<Trial> on(Server server, Stream<Trial> trials) {
    return trials
        .filter(trial -> trial.server() == server)
        .distinct()
        .sorted(Comparator.comparing(Trial::isHeavy))
        .toList();
  }

  private void run(Server server, List<Trial> trials) {
    if (trials.isEmpty()) {
      return;
    }
    System.err.println(server + ": starting and warming up");
    try (ServerRun run = new ServerRun(server, settings)) {
      run.warmUp(trials);
      for (Trial trial : trials) {
        double rate = trial.paced() ? of(trial.paceSetter()).median(Metric.THROUGHPUT) / 2 : 0;
        Measurement measurement = run.measure(trial, rate, Comparisons.comparesClientCpu(trial));
        measured.put(trial, measurement);
        System.err.printf(
            Locale.ROOT,
            "%s: %.0f/s, server %.1f us, client %.1f us, %.0f bytes, p99 %.0f us%n",
            trial,
            measurement.median(Metric.THROUGHPUT),
            measurement.median(Metric.SERVER_CPU),
            measurement.median(Metric.CLIENT_CPU),
            measurement.median(Metric.GARBAGE),
            measurement.median(Metric.P99));
      }
    }
  }

  private Measurement of(Trial trial) {
    return requireNonNull(measured.get(trial));
  }
}
