package io.colonnade.mapper.internal.repository;

import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.repository.Settlement.Verdict;
import io.colonnade.mapper.internal.repository.Writers.Write;
import io.colonnade.mapper.internal.write.Cql;
import io.colonnade.mapper.internal.write.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Makes writes conditional on an entity's version, by putting in their batch one statement that
 * tests the version and raises it.
 */
final class VersionGuard {
  /** The result of a write whose condition did not hold. No entity has this version. */
  static final long CONFLICT = 0;

  private final EntityTable<?> table;
  private final WriterIds ids = new WriterIds();
  private final boolean joined;
  private final Query create;
  private final String replaceCql;
  private final Query replace;
  private final Query delete;

  VersionGuard(EntityTable<?> table, Property versionProperty) {
    this.table = table;
    Entity entity = table.entity();
    Engine engine = table.engine();
    this.joined = entity.joined() != null;
    String version = Cql.name(versionProperty);
    String where = Cql.where(entity.fullKey());
    String update =
        "UPDATE %s USING TTL ? SET %s = ?, %s = ?%s IF "
            .formatted(entity.tableCql(), version, Entity.WRITERS_COLUMN, where);
    String isCurrent =
        version + " = ?" + (joined ? " AND " + Entity.EXISTS_COLUMN + " = true" : "");
    String insert =
        "INSERT INTO %s (%s, %s, %s) VALUES (%s) IF NOT EXISTS USING TTL ?"
            .formatted(
                entity.tableCql(),
                Cql.names(entity.fullKey()),
                version,
                Entity.WRITERS_COLUMN,
                Cql.markers(entity.fullKey().size() + 2));
    this.create = engine.query(joined ? update + Entity.EXISTS_COLUMN + " = null" : insert);
    this.replaceCql = update + isCurrent;
    this.replace = engine.query(replaceCql);
    // A whole partition cannot be deleted on a condition, except in a batch with a statement that
    // has one.
    this.delete =
        engine.query(
            "DELETE "
                + (joined ? version + " " : "")
                + "FROM "
                + entity.tableCql()
                + where
                + " IF "
                + isCurrent);
  }

  /** Writes a new entity if its key is free, and gives its version or {@link #CONFLICT}. */
  CompletableFuture<Long> create(Access access, byte[] key, int ttlSeconds, List<Binder> writes) {
    Write write = ids.take(table.engine().nextTimestamp());
    Stamp stamp = Stamp.conditional(ttlSeconds);
    Binder guard = create.binder();
    if (joined) {
      addUpdate(guard, stamp, write, Writers.created(write), key);
    } else {
      guard.putBytes(key);
      addVersion(guard, write, Writers.created(write));
      stamp.addToWrite(guard);
    }
    // Absence is no reason to send it again: the entity may have been created, seen and deleted.
    return send(
        access,
        key,
        write,
        guard,
        writes,
        head -> head.map(found -> judgeFirst(write, found)).orElse(Verdict.UNCLEAR));
  }

  /**
   * Writes to an entity that is as the head says, and gives its new version or {@link #CONFLICT}.
   */
  CompletableFuture<Long> replace(
      Access access, byte[] key, Head expected, int ttlSeconds, List<Binder> writes) {
    boolean first = expected.version() <= 0;
    Write write = ids.take(first ? table.engine().nextTimestamp() : expected.version() + 1);
    Binder guard = replacing(expected).binder();
    addUpdate(
        guard,
        Stamp.conditional(ttlSeconds),
        write,
        first ? Writers.created(write) : expected.writers().then(write),
        key);
    addExpected(guard, expected.version());
    return send(
        access,
        key,
        write,
        guard,
        writes,
        head ->
            head.map(
                    found ->
                        found.version() == expected.version()
                            ? Verdict.PENDING
                            : first ? judgeFirst(write, found) : judgeNext(write, found))
                .orElse(Verdict.UNCLEAR));
  }

  /** A deleted row has no version either, so one that has none must also still hold a value. */
  private Query replacing(Head expected) {
    if (expected.version() != Entity.NO_VERSION || expected.cells().isEmpty()) {
      return replace;
    }
    String column = Cql.name(expected.cells().get(0).property());
    return table.engine().query(replaceCql + " AND " + column + " != null");
  }

  /** Deletes an entity if it has this version, and gives whether it did. */
  CompletableFuture<Boolean> delete(Access access, byte[] key, long expected) {
    Binder values = Heads.bind(delete, key);
    addExpected(values, expected);
    Function<Head, Verdict> judge =
        found ->
            found.version() == expected
                ? Verdict.PENDING
                : found.writers().accountsFor(expected + 1)
                    ? Verdict.LOST_TO_ANOTHER
                    : Verdict.UNCLEAR;
    List<Binder> statements =
        joined
            ? List.of(values, table.statements().delete(key, Stamp.conditional(0)))
            : List.of(values);
    return new Settlement(
            table, access, key, statements, head -> head.map(judge).orElse(Verdict.APPLIED))
        .run();
  }

  /** For a write that gives an entity its first version. */
  private static Verdict judgeFirst(Write write, Head found) {
    return judge(write, found, found.writers().fromCreation());
  }

  private static Verdict judgeNext(Write write, Head found) {
    return judge(write, found, found.writers().accountsFor(write.version()));
  }

  private static Verdict judge(Write write, Head found, boolean wouldBeListed) {
    if (found.writers().contains(write)) {
      return Verdict.APPLIED;
    }
    return wouldBeListed ? Verdict.LOST_TO_ANOTHER : Verdict.UNCLEAR;
  }

  private CompletableFuture<Long> send(
      Access access,
      byte[] key,
      Write write,
      Binder guard,
      List<Binder> writes,
      Function<Optional<Head>, Verdict> judge) {
    List<Binder> statements = new ArrayList<>(writes.size() + 1);
    statements.add(guard);
    statements.addAll(writes);
    return new Settlement(table, access, key, statements, judge)
        .run()
        .thenApply(
            applied -> {
              ids.release(write);
              return applied ? write.version() : CONFLICT;
            });
  }

  private static void addUpdate(Binder out, Stamp stamp, Write write, Writers writers, byte[] key) {
    stamp.addToWrite(out);
    addVersion(out, write, writers);
    out.putBytes(key);
  }

  private static void addVersion(Binder out, Write write, Writers writers) {
    out.addLong(write.version());
    out.addBytes(writers.encode());
  }

  private static void addExpected(Binder out, long version) {
    if (version == Entity.NO_VERSION) {
      out.addNull();
    } else {
      out.addLong(version);
    }
  }
}
