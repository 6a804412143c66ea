package io.colonnade.benchmarks.healing;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.ProcessCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * A second node joins a loaded one, misses writes, and is mended. Hints and background anti-entropy
 * are off, so that each row is carried by the job that is timed. {@code repair} is anti-entropy
 * without its rests. In the end the second node alone must give back every row.
 */
public final class HealingRates {
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final double MIB = 1 << 20;

  private final ProcessCluster cluster;
  private final Sheet streamed;
  private final Sheet missedFew;
  private final Sheet missedAll;
  private final List<String> lines = new ArrayList<>();

  private HealingRates(ProcessCluster cluster, int rows) {
    this.cluster = cluster;
    streamed = new Sheet("streamed", rows);
    missedFew = new Sheet("missed_few", rows);
    missedAll = new Sheet("missed_all", rows);
  }

  /** Gives a Markdown table, for tables of so many rows. Throws if a row went astray. */
  public static String table(ColonnadeNodes nodes, int rows) throws IOException {
    Path config = Files.createTempFile("healing", ".yaml");
    try {
      Files.writeString(config, "hints: false\nanti-entropy: false\n");
      try (ProcessCluster cluster = nodes.arguments("--config", config.toString()).start()) {
        return String.join("\n", new HealingRates(cluster, rows).run()) + "\n";
      }
    } finally {
      Files.delete(config);
    }
  }

  private List<String> run() {
    lines.add(
        "| Job | Rows compared | Rows missing | Seconds | Missing rows/s | MiB/s | MiB copied |");
    lines.add("|---|--:|--:|--:|--:|--:|--:|");
    try (Session connected = Session.connect(cluster.contactPoint())) {
      Session session = connected.with(ConsistencyLevel.ONE);
      load(session);
      join(session);
      cluster.node(1).stop();
      missedFew.write(session, HealingRates::isOneInAHundred, 1);
      missedAll.write(session, key -> true, 0);
      cluster.node(1).start();
      repair(session, "Repair, all missed", missedAll, missedAll.rows());
      repair(session, "Repair, 1% missed", missedFew, (missedFew.rows() + 99) / 100);
      repair(session, "Repair, none missed", streamed, 0);
    }
    checkSecondNodeAlone();
    return List.copyOf(lines);
  }

  private void load(Session session) {
    session.execute(
        "CREATE KEYSPACE "
            + Sheet.KEYSPACE
            + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2}");
    List.of(streamed, missedFew, missedAll).forEach(sheet -> sheet.create(session));
    streamed.write(session, key -> true, 0);
    missedFew.write(session, key -> true, 0);
  }

  /** Times the move, from when the newcomer is a member until it has fetched, without its start. */
  private void join(Session session) {
    CompletableFuture<?> joined = CompletableFuture.runAsync(cluster::addNode);
    await(() -> joined.isDone() || fetching(session).size() == 2);
    long start = System.nanoTime();
    await(() -> joined.isDone() || !fetching(session).contains(true));
    long nanos = System.nanoTime() - start;
    joined.join();
    long copied =
        session.execute("SELECT kind, bytes FROM system_views.jobs").stream()
            .filter(job -> "STREAMING".equals(job.getString(0)))
            .mapToLong(job -> job.getLong(1))
            .sum();
    int rows = streamed.rows() + missedFew.rows();
    report("Streaming to a new node", rows, rows, nanos, copied);
  }

  private void repair(Session session, String title, Sheet sheet, int missing) {
    long start = System.nanoTime();
    Row begun =
        session
            .execute("CALL system.repair(?, ?)", Sheet.KEYSPACE, sheet.name())
            .first()
            .orElseThrow();
    Supplier<Row> job =
        () ->
            session
                .execute(
                    "SELECT state, bytes, error FROM system_views.jobs WHERE host_id = ? AND id = ?",
                    begun.get("host_id", UUID.class),
                    begun.getLong("id"))
                .first()
                .orElseThrow();
    await(() -> !"RUNNING".equals(job.get().getString("state")));
    long nanos = System.nanoTime() - start;
    Row ended = job.get();
    if (!"DONE".equals(ended.getString("state"))) {
      throw new IllegalStateException(title + " failed: " + ended.getString("error"));
    }
    if (missing == 0 && ended.getLong("bytes") > 0) {
      throw new IllegalStateException("Streaming left rows of " + sheet.name() + " behind.");
    }
    report(title, sheet.rows(), missing, nanos, ended.getLong("bytes"));
  }

  private void checkSecondNodeAlone() {
    cluster.node(0).stop();
    try (Session connected = Session.connect(cluster.node(1).contactPoint())) {
      Session session = connected.with(ConsistencyLevel.ONE);
      streamed.check(session, key -> 0);
      missedFew.check(session, key -> isOneInAHundred(key) ? 1 : 0);
      missedAll.check(session, key -> 0);
    }
  }

  /** The rate counts keys and values alone. What was copied is as the job counts it, in memory. */
  private void report(String title, int compared, int missing, long nanos, long copiedBytes) {
    double seconds = nanos / 1e9;
    lines.add(
        String.format(
            Locale.ROOT,
            "| %s | %,d | %,d | %.2f | %,.0f | %.2f | %.2f |",
            title,
            compared,
            missing,
            seconds,
            missing / seconds,
            (double) missing * Sheet.ROW_BYTES / MIB / seconds,
            copiedBytes / MIB));
  }

  private static boolean isOneInAHundred(int key) {
    return key % 100 == 0;
  }

  /** For each member, whether it is fetching ranges. */
  private static List<Boolean> fetching(Session session) {
    return session.execute("SELECT fetching FROM system_views.nodes").stream()
        .map(member -> member.getBoolean(0))
        .toList();
  }

  private static void await(BooleanSupplier condition) {
    long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadlineNanos > 0) {
        throw new IllegalStateException(
            "A job did not end within " + PATIENCE.toMinutes() + " min.");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }
}
