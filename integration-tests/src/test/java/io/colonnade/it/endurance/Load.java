package io.colonnade.it.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * One client's writes, deletes, reads and conditional increments, on keys that no other touches. It
 * knows what each key must hold, and checks every read against that.
 */
final class Load {
  private static final int KEYS = 20_000;
  private static final long PAUSE_NANOS = 5_000_000;
  private static final String PADDING = "x".repeat(300);
  private static final long DELETED = -1;

  private final Session session;
  private final int client;
  private final SplittableRandom random;

  /** For each key: what was last acknowledged, then each later write whose outcome is unknown. */
  private final Map<Integer, List<Long>> possible = new HashMap<>();

  private long version;
  private long leases;
  private long incrementsApplied;
  private long incrementsInDoubt;
  long acknowledged;
  long writesAcknowledged;
  long failed;

  Load(Session session, int client) {
    this.session = session;
    this.client = client;
    random = new SplittableRandom(client);
    session.execute("INSERT INTO load.totals (client, total) VALUES (?, 0) IF NOT EXISTS", client);
  }

  static void createTables(Session session) {
    session.execute(
        "CREATE KEYSPACE load WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3}");
    session.execute(
        "CREATE TABLE load.rows (client int, k int, version bigint, padding text, PRIMARY KEY ((client, k)))"
            + " WITH gc_grace_seconds = 60");
    session.execute("CREATE TABLE load.totals (client int PRIMARY KEY, total bigint)");
    session.execute(
        "CREATE TABLE load.leases (client int, lease bigint, PRIMARY KEY ((client, lease)))"
            + " WITH gc_grace_seconds = 10 AND default_time_to_live = 5");
  }

  void runWhile(BooleanSupplier going) {
    while (going.getAsBoolean()) {
      try {
        step(random.nextInt(100), random.nextInt(KEYS));
        acknowledged++;
      } catch (ColonnadeException e) {
        failed++;
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private void step(int roll, int key) {
    if (roll < 45) {
      possibleAt(key).add(++version);
      session.execute(
          "INSERT INTO load.rows (client, k, version, padding) VALUES (?, ?, ?, ?)",
          client,
          key,
          version,
          PADDING);
      possible.put(key, new ArrayList<>(List.of(version)));
      writesAcknowledged++;
    } else if (roll < 55) {
      possibleAt(key).add(DELETED);
      session.execute("DELETE FROM load.rows WHERE client = ? AND k = ?", client, key);
      possible.put(key, new ArrayList<>(List.of(DELETED)));
      writesAcknowledged++;
    } else if (roll < 94) {
      check(key);
    } else if (roll < 95) {
      takeLease();
    } else {
      increment();
    }
  }

  private List<Long> possibleAt(int key) {
    return possible.computeIfAbsent(key, unused -> new ArrayList<>(List.of(DELETED)));
  }

  private void check(int key) {
    Optional<Long> found =
        session
            .execute("SELECT version FROM load.rows WHERE client = ? AND k = ?", client, key)
            .stream()
            .map(row -> row.getLong(0))
            .findFirst();
    assertThat(found.orElse(DELETED)).as("key %d of client %d", key, client).isIn(possibleAt(key));
  }

  private long total() {
    return session.execute("SELECT total FROM load.totals WHERE client = ?", client).stream()
        .findFirst()
        .orElseThrow()
        .getLong(0);
  }

  private void increment() {
    long total = checkedTotal();
    incrementsInDoubt++;
    boolean applied =
        session
            .execute(
                "UPDATE load.totals SET total = ? WHERE client = ? IF total = ?",
                total + 1,
                client,
                total)
            .wasApplied();
    incrementsInDoubt--;
    incrementsApplied += applied ? 1 : 0;
    writesAcknowledged += applied ? 1 : 0;
  }

  /** Claims a fresh key that soon expires, and so gives the nodes Paxos state to purge. */
  private void takeLease() {
    String claim = "INSERT INTO load.leases (client, lease) VALUES (?, ?) IF NOT EXISTS";
    assertThat(session.execute(claim, client, ++leases).wasApplied()).isTrue();
    writesAcknowledged++;
  }

  private long checkedTotal() {
    long total = total();
    assertThat(total).isBetween(incrementsApplied, incrementsApplied + incrementsInDoubt);
    return total;
  }

  /** Reads back every key that was ever touched. */
  void checkAll() {
    List.copyOf(possible.keySet()).forEach(this::check);
    assertThat(checkedTotal()).isPositive();
  }
}
