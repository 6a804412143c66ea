package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import io.colonnade.driver.Options;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.mapper.internal.write.Patch;
import io.colonnade.mapper.internal.write.Stamp;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A patch whose cells must expire together with the rest of a row that has no mark of existence.
 *
 * <p>A TTL counts whole seconds from its write. So if a second ends between reading the row's TTL
 * and writing the patch, the new cells outlive the others, and a reader meets half an entity. The
 * row is therefore read again, and the patch written again if they differ.
 */
final class ExpiringPatch {
  static final int MAX_CORRECTIONS = 3;

  private static final Logger LOG = LoggerFactory.getLogger(ExpiringPatch.class);

  private final EntityTable<?> table;
  private final Options reads;
  private final Options writes;
  private final byte[] key;
  private final Patch patch;
  private final int ttlSeconds;

  /** The timestamps of the cells that set the row's lifetime. */
  private final Set<Long> longestLived;

  /** One for the patch, and one for each correction that it may have. */
  private final long[] timestamps;

  ExpiringPatch(
      EntityTable<?> table,
      Options reads,
      Options writes,
      byte[] key,
      Patch patch,
      Head head,
      long[] timestamps) {
    this.timestamps = timestamps;
    this.table = table;
    this.reads = reads;
    this.writes = writes;
    this.key = key;
    this.patch = patch;
    this.ttlSeconds = head.ttlSeconds();
    this.longestLived =
        head.cells().stream()
            .filter(cell -> cell.ttlSeconds() == head.ttlSeconds())
            .map(LiveCell::micros)
            .collect(toSet());
  }

  Plan plan() {
    return new Plan(statements(0, ttlSeconds), this::finish);
  }

  private List<Binder> statements(int write, int ttl) {
    return table.statements().patch(key, patch, new Stamp(Stamp.Kind.FULL, ttl, timestamps[write]));
  }

  private CompletableFuture<Void> finish() {
    return check(0)
        .exceptionally(
            failure -> {
              // The patch has been applied, so its caller must not hear of a failure.
              LOG.warn(
                  "Could not check when a row of {} expires", table.entity().tableCql(), failure);
              return null;
            });
  }

  private CompletableFuture<Void> check(int write) {
    if (write == timestamps.length - 1) {
      return completedFuture(null);
    }
    return table
        .heads()
        .read(key, reads)
        .thenCompose(head -> correct(write, head.map(Head::cells).orElse(List.of())));
  }

  private CompletableFuture<Void> correct(int write, List<LiveCell> cells) {
    int rest =
        LiveCell.longestTtl(
            cells.stream().filter(cell -> longestLived.contains(cell.micros())).toList());
    if (rest == 0
        || cells.stream()
            .noneMatch(cell -> cell.micros() == timestamps[write] && cell.ttlSeconds() != rest)) {
      return completedFuture(null);
    }
    return table
        .send(statements(write + 1, rest), writes, page -> write + 1)
        .thenCompose(this::check);
  }
}
