package io.colonnade.driver.objects;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the chunks of versions that nothing holds. Any number of clients may do so at once, and
 * any may die at any step.
 *
 * <p>A writer comes back for what it left behind once the grace period is over. What a writer that
 * died has left is found by patrols, which look at a few rows from a random place in the table.
 */
final class Reclaimer {
  private static final Logger log = LoggerFactory.getLogger(Reclaimer.class);
  private static final int PATROL_ROWS = 64;
  private static final int UPLOADS_PER_PATROL = 8;
  private static final int MAX_PLANNED_VISITS = 10_000;

  /** Servers count a TTL in whole seconds, and their clocks differ a little. */
  private static final int SLACK_SECONDS = 2;

  /** Of this process, since handles come and go. Past the bound, patrols do the work. */
  private static final AtomicInteger plannedVisits = new AtomicInteger();

  private final Store store;

  Reclaimer(Store store) {
    this.store = store;
  }

  /** Returns how many versions it reclaimed. */
  long sweep() {
    return reclaim(versionsFrom(Long.MIN_VALUE, Integer.MAX_VALUE));
  }

  void visitAfter(long seconds, String name) {
    if (plannedVisits.incrementAndGet() > MAX_PLANNED_VISITS) {
      plannedVisits.decrementAndGet();
      return;
    }
    store
        .engine()
        .delay(TimeUnit.SECONDS.toNanos(seconds + SLACK_SECONDS))
        .whenComplete((elapsed, closed) -> plannedVisits.decrementAndGet())
        .thenRun(
            () ->
                inBackground(
                    () ->
                        reclaim(store.atQuorum().execute(store.manifests().selectVersions(name)))));
  }

  void patrolNowAndThen() {
    if (ThreadLocalRandom.current().nextInt(UPLOADS_PER_PATROL) == 0) {
      patrol();
    }
  }

  void patrol() {
    inBackground(
        () -> {
          List<Row> rows = versionsFrom(ThreadLocalRandom.current().nextLong(), PATROL_ROWS).all();
          reclaim(rows);
          if (rows.size() < PATROL_ROWS) {
            reclaim(versionsFrom(Long.MIN_VALUE, PATROL_ROWS - rows.size()));
          }
        });
  }

  private Result versionsFrom(long token, int rows) {
    return store.atQuorum().execute(store.manifests().selectVersionsFrom(token, rows));
  }

  private long reclaim(Iterable<Row> rows) {
    Session session = store.atQuorum();
    long reclaimed = 0;
    for (Row row : rows) {
      Version version = ManifestTable.released(row);
      // The row may be stale. Only the conditional write rules out that the version is published.
      if (version != null
          && session.execute(store.manifests().abandonIfReleased(version)).wasApplied()) {
        store.chunks().delete(version, session.options());
        reclaimed += session.execute(store.manifests().forget(version)).wasApplied() ? 1 : 0;
      }
    }
    return reclaimed;
  }

  private void inBackground(Runnable work) {
    store
        .engine()
        .workers()
        .execute(
            () -> {
              try {
                work.run();
              } catch (ColonnadeException e) {
                log.debug("Left space in {} for a later patrol to reclaim", store.name(), e);
              }
            });
  }
}
