package io.colonnade.benchmarks;

import com.google.common.util.concurrent.Uninterruptibles;
import io.colonnade.driver.OverloadedException;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeoutException;
import io.colonnade.driver.Session;
import io.colonnade.servers.ProcessCluster;
import io.colonnade.servers.ServerProcess;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What a node with the default budget holds resident, idle and overloaded. Only on Linux. */
final class MemoryUse {
  private static final Duration IDLE = Duration.ofSeconds(10);
  private static final Duration OVERLOAD = Duration.ofSeconds(40);
  private static final int HEAP_MIB = 512;
  private static final int CONNECTIONS = 16;

  /** Three in eight write a large value, so three times the budget for requests is on offer. */
  private static final int IN_FLIGHT = 16_000;

  private static final int LARGE_BYTES = 128 << 10;
  private static final int LARGE_KEYS = 20_000;
  private static final int SMALL_BYTES = 4 << 10;
  private static final int SMALL_KEYS = 500_000;

  private final Settings settings;
  private final byte[] large = new byte[LARGE_BYTES];
  private final byte[] small;
  private final AtomicLong answered = new AtomicLong();
  private final AtomicLong refused = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> unexpected = new AtomicReference<>();

  MemoryUse(Settings settings) {
    this.settings = settings;
    new SplittableRandom(1).nextBytes(large);
    small = Arrays.copyOf(large, SMALL_BYTES);
  }

  String table() {
    long idle;
    try (ProcessCluster node = settings.ourNodes().start();
        Session session = connect(node)) {
      Uninterruptibles.sleepUninterruptibly(IDLE);
      idle = node.node(0).residentMib();
    }
    // A heap that is resident from the start can be taken off exactly.
    String heap = HEAP_MIB + "m";
    try (ProcessCluster node =
            settings.ourNodes("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch").start();
        Session session = connect(node)) {
      long peak = overload(node.node(0), session) - HEAP_MIB;
      return String.format(
          Locale.ROOT,
          """
          | Node | Resident MiB | Limit |
          |---|--:|--:|
          | Idle, all of it | %d | 200 |
          | Overloaded, at its peak, besides a heap of %d MiB (%d requests answered, %d refused or late) | %d | 1024 |
          """,
          idle,
          HEAP_MIB,
          answered.get(),
          refused.get(),
          peak);
    }
  }

  private static Session connect(ProcessCluster node) {
    Session session =
        Session.builder()
            .contactPoints(node.contactPoint())
            .eventLoops(CONNECTIONS)
            .maxTotalBytes((long) IN_FLIGHT * LARGE_BYTES)
            .build();
    session.keyspace("bench").createIfAbsent(Replication.factor(1));
    session.execute("CREATE TABLE bench.file (id int PRIMARY KEY, body blob)");
    return session;
  }

  /** Returns the most that the node held resident. */
  private long overload(ServerProcess node, Session session) {
    RandomGenerator random = new SplittableRandom(2);
    Semaphore slots = new Semaphore(IN_FLIGHT);
    long end = System.nanoTime() + OVERLOAD.toNanos();
    long peak = 0;
    for (long sent = 0; System.nanoTime() - end < 0; sent++) {
      slots.acquireUninterruptibly();
      var unused =
          send(session, random)
              .whenComplete(
                  (result, failure) -> {
                    count(failure);
                    slots.release();
                  });
      if (sent % 256 == 0) {
        peak = Math.max(peak, node.residentMib());
      }
    }
    slots.acquireUninterruptibly(IN_FLIGHT);
    if (unexpected.get() != null) {
      throw new IllegalStateException("The node failed under overload.", unexpected.get());
    }
    return peak;
  }

  private CompletableFuture<?> send(Session session, RandomGenerator random) {
    boolean isLarge = random.nextBoolean();
    int id = isLarge ? -1 - random.nextInt(LARGE_KEYS) : random.nextInt(SMALL_KEYS);
    return random.nextInt(4) == 0
        ? session.executeAsync("SELECT body FROM bench.file WHERE id = ?", id)
        : session.executeAsync(
            "INSERT INTO bench.file (id, body) VALUES (?, ?)", id, isLarge ? large : small);
  }

  private void count(@Nullable Throwable failure) {
    if (failure == null) {
      answered.incrementAndGet();
    } else if (failure instanceof OverloadedException
        || failure instanceof RequestTimeoutException) {
      refused.incrementAndGet();
    } else {
      unexpected.set(failure);
    }
  }
}
