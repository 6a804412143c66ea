package io.colonnade.examples.lostupdate;

import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Version;
import io.colonnade.node.LocalCluster;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Eight threads add points to one account: first by reading and saving, and then with {@code
 * modify}.
 */
public final class LostUpdateExample {
  static final int THREADS = 8;
  static final int EACH = 25;

  @ColumnFamily
  record PlainAccount(@Key String id, long points) {}

  @ColumnFamily
  record Account(@Key String id, long points, @Version long version) {}

  /** What each account holds at the end. */
  record Totals(long withSave, long withModify) {}

  private LostUpdateExample() {}

  public static void main(String[] args) {
    run(System.out);
  }

  static Totals run(PrintStream out) {
    try (LocalCluster cluster = LocalCluster.start(3);
        Session session = Session.connect(cluster.contactPoint())) {
      Mapper mapper =
          Mapper.builder(session).keyspace("points").createSchema(Replication.factor(3)).build();
      out.printf(
          "%d threads add one point, %d times each. That makes %d.%n",
          THREADS, EACH, THREADS * EACH);
      Totals totals = new Totals(addWithSave(mapper), addWithModify(mapper));
      out.printf(
          "  With find and then save, the account has %d: saves overwrote each other.%n",
          totals.withSave());
      out.printf("  With @Version and modify, it has %d.%n", totals.withModify());
      return totals;
    }
  }

  private static long addWithSave(Mapper mapper) {
    Repository<PlainAccount> accounts = mapper.repository(PlainAccount.class);
    accounts.save(new PlainAccount("ann", 0));
    race(
        () -> {
          // Two threads that read the same points save the same sum, and one point is gone.
          PlainAccount account = accounts.find("ann").orElseThrow();
          accounts.save(new PlainAccount("ann", account.points() + 1));
        });
    return accounts.find("ann").orElseThrow().points();
  }

  private static long addWithModify(Mapper mapper) {
    Repository<Account> accounts = mapper.repository(Account.class);
    accounts.save(new Account("ann", 0, 0));
    // A thread that finds the version changed reads again, and adds to the new points.
    race(() -> accounts.modify("ann", a -> new Account(a.id(), a.points() + 1, a.version())));
    return accounts.find("ann").orElseThrow().points();
  }

  private static void race(Runnable increment) {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      Stream.generate(() -> CompletableFuture.runAsync(increment, threads))
          .limit(THREADS * EACH)
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdownNow();
    }
  }
}
