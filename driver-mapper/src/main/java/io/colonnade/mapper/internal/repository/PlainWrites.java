package io.colonnade.mapper.internal.repository;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Options;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.read.Calls;
import io.colonnade.mapper.internal.write.Cql;
import io.colonnade.mapper.internal.write.EntityStatements;
import io.colonnade.mapper.internal.write.Patch;
import io.colonnade.mapper.internal.write.Snapshot;
import io.colonnade.mapper.internal.write.Stamp;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** The writes of a class without a version, of which the newest timestamp wins. */
final class PlainWrites<T> implements Writes<T> {
  private static final Set<ConsistencyLevel> BELOW_QUORUM =
      EnumSet.of(ConsistencyLevel.ANY, ConsistencyLevel.ONE, ConsistencyLevel.LOCAL_ONE);

  private final EntityTable<T> table;
  private final EntityStatements statements;
  private final Entity entity;
  private final boolean counters;
  private final Query claim;

  PlainWrites(EntityTable<T> table) {
    this.table = table;
    this.statements = table.statements();
    this.entity = table.entity();
    this.counters = entity.hasCounters();
    this.claim =
        table
            .engine()
            .query(
                "UPDATE %s USING TTL ? SET %s = true%s IF %2$s = null"
                    .formatted(
                        entity.tableCql(), Entity.EXISTS_COLUMN, Cql.where(entity.fullKey())));
  }

  @Override
  public CompletableFuture<T> save(Access access, T object) {
    if (entity.joined() != null || counters) {
      return send(access, planSave(access, object), object);
    }
    Stamp stamp = Stamp.alone(access.ttlSeconds());
    return table.engine().send(statements.saveRow(object, stamp), access.writes(), page -> object);
  }

  Plan planSave(Access access, T object) {
    Snapshot state = snapshot(object);
    return Plan.of(statements.save(state, stamp(access)));
  }

  @Override
  public CompletableFuture<T> insert(Access access, T object) {
    return send(access, planInsert(access, object), object);
  }

  Plan planInsert(Access access, T object) {
    Snapshot state = snapshot(object);
    return Plan.of(statements.insert(state, stamp(access)));
  }

  @Override
  public CompletableFuture<Boolean> insertIfAbsent(Access access, T object) {
    Snapshot state = snapshot(object);
    Stamp stamp = Stamp.conditional(access.ttlSeconds());
    List<Binder> writes = new ArrayList<>();
    if (entity.joined() == null) {
      writes.add(statements.insertRowIfAbsent(state, stamp));
    } else {
      Binder guard = claim.binder();
      stamp.addToWrite(guard);
      guard.putBytes(state.key());
      writes.add(guard);
      writes.addAll(statements.save(state, stamp));
    }
    return table
        .send(writes, access.conditionalWrites(), RowPage::wasApplied)
        .exceptionallyCompose(
            failure ->
                failedFuture(
                    Calls.cause(failure) instanceof ColonnadeException lost
                            && lost.mayHaveBeenApplied()
                        ? Settlement.unknown(entity, lost)
                        : failure));
  }

  @Override
  public CompletableFuture<T> update(Access access, T before, T after) {
    return planUpdate(access, before, after).thenCompose(plan -> send(access, plan, after));
  }

  CompletableFuture<Plan> planUpdate(Access access, T before, T after) {
    Snapshot state = snapshot(after);
    Patch difference = statements.difference(snapshot(before), state);
    boolean newTtl = access.call().ttl() != null;
    if (difference.isEmpty() && !newTtl) {
      return completedFuture(Plan.of(List.of()));
    }
    long[] timestamps = timestampsOfPatch(access);
    return head(access, state.key())
        .thenApply(
            head -> {
              int ttl = access.ttlOr(head.ttlSeconds());
              return newTtl
                  ? Plan.of(statements.rewrite(state, difference, stamp(ttl, timestamps[0])))
                  : planPatch(access, state.key(), difference, head, ttl, timestamps);
            });
  }

  @Override
  public CompletableFuture<T> modify(
      Access access, byte[] key, UnaryOperator<T> function, Executor executor) {
    throw new MappingException(
        "Cannot modify a %s: without a version, a concurrent update could be lost. Add a @Version long property."
            .formatted(entity.name()));
  }

  @Override
  public CompletableFuture<Void> patch(Access access, byte[] key, Patch patch) {
    return planPatch(access, key, patch).thenCompose(plan -> send(access, plan));
  }

  CompletableFuture<Plan> planPatch(Access access, byte[] key, Patch patch) {
    if (counters && (access.call().ttl() != null || access.call().timestamp() != null)) {
      throw new MappingException(
          "The counters of a " + entity.name() + " take no TTL and no timestamp.");
    }
    if (patch.isEmpty() || (entity.joined() == null && entity.ttl() == null)) {
      return completedFuture(Plan.of(statements.patch(key, patch, stamp(access))));
    }
    long[] timestamps = timestampsOfPatch(access);
    return head(access, key)
        .thenApply(
            head ->
                planPatch(
                    access, key, patch, head, access.ttlWithin(head.ttlSeconds()), timestamps));
  }

  private Plan planPatch(
      Access access, byte[] key, Patch patch, Head head, int ttl, long[] timestamps) {
    if (ttl != 0 && ttl == head.ttlSeconds() && !head.cells().isEmpty()) {
      return new ExpiringPatch(
              table, readsAtWriteLevel(access), access.writes(), key, patch, head, timestamps)
          .plan();
    }
    return Plan.of(statements.patch(key, patch, stamp(ttl, timestamps[0])));
  }

  /**
   * Those of a patch and its corrections, taken at once so that none overrides a later write. A
   * correction needs a later timestamp than the patch, so a given one allows none.
   */
  private long[] timestampsOfPatch(Access access) {
    int corrections = access.writes().timestamp() == null ? ExpiringPatch.MAX_CORRECTIONS : 0;
    return LongStream.generate(() -> timestamp(access)).limit(1L + corrections).toArray();
  }

  private static Options readsAtWriteLevel(Access access) {
    ConsistencyLevel level = requireNonNull(access.writes().consistency());
    return access.readsAt(level == ConsistencyLevel.ANY ? ConsistencyLevel.ONE : level);
  }

  /**
   * Reads at the write's level, and at a quorum before it believes one replica that the entity is
   * gone.
   */
  private CompletableFuture<Head> head(Access access, byte[] key) {
    ConsistencyLevel level = requireNonNull(access.writes().consistency());
    return table
        .heads()
        .read(key, readsAtWriteLevel(access))
        .thenCompose(
            head ->
                head.isEmpty() && BELOW_QUORUM.contains(level)
                    ? table.heads().read(key, access.readsAt(ConsistencyLevel.LOCAL_QUORUM))
                    : completedFuture(head))
        .thenApply(head -> head.orElseThrow(table::notFound));
  }

  @Override
  public CompletableFuture<Void> delete(Access access, T object) {
    return deleteByKey(access, statements.keys().of(object));
  }

  @Override
  public CompletableFuture<Void> deleteByKey(Access access, byte[] key) {
    return send(access, planDelete(access, key));
  }

  Plan planDelete(Access access, byte[] key) {
    return Plan.of(List.of(statements.delete(key, stamp(access))));
  }

  private Snapshot snapshot(T object) {
    if (counters) {
      throw new MappingException(
          "Cannot write a whole %s: counters can only be added to. Use change(key).add(...)."
              .formatted(entity.name()));
    }
    return statements.snapshot(object);
  }

  private long timestamp(Access access) {
    WriteTimestamp given = access.writes().timestamp();
    return given != null ? given.micros() : table.engine().nextTimestamp();
  }

  private Stamp stamp(Access access) {
    return stamp(access.ttlSeconds(), timestamp(access));
  }

  private Stamp stamp(int ttlSeconds, long micros) {
    return new Stamp(counters ? Stamp.Kind.NONE : Stamp.Kind.FULL, ttlSeconds, micros);
  }

  private CompletableFuture<T> send(Access access, Plan plan, T result) {
    return send(access, plan).thenApply(done -> result);
  }

  private CompletableFuture<Void> send(Access access, Plan plan) {
    List<Binder> writes = plan.statements();
    return writes.isEmpty()
        ? completedFuture(null)
        : table.send(writes, access.writes(), page -> plan.finish()).thenCompose(Supplier::get);
  }
}
