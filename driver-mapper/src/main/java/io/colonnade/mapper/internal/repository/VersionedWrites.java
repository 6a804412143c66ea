package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Options;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.VersionConflictException;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.write.EntityStatements;
import io.colonnade.mapper.internal.write.Patch;
import io.colonnade.mapper.internal.write.Snapshot;
import io.colonnade.mapper.internal.write.Stamp;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The writes of a class with a version. Each is conditional, through the {@link VersionGuard}. */
final class VersionedWrites<T> implements Writes<T> {
  private final EntityTable<T> table;
  private final EntityStatements statements;
  private final Property version;
  private final VersionGuard guard;
  private final BiFunction<Object, Object, Object> withVersion;

  VersionedWrites(EntityTable<T> table, Property version) {
    this.table = table;
    this.statements = table.statements();
    this.version = version;
    this.guard = new VersionGuard(table, version);
    this.withVersion = table.entity().struct().copier(version);
  }

  @Override
  public CompletableFuture<T> save(Access access, T entity) {
    long expected = versionOf(entity);
    if (expected == 0) {
      return result(entity, create(access, entity), expected);
    }
    refuseTimestamp(access);
    Snapshot state = statements.snapshot(entity);
    int ttl = access.ttlSeconds();
    Function<Head, CompletableFuture<Long>> write =
        head ->
            guard.replace(
                access, state.key(), head, ttl, statements.save(state, Stamp.conditional(ttl)));
    // A deleted row has no version either, so the condition for an old row needs its head.
    return result(
        entity,
        expected == Entity.NO_VERSION
            ? ifCurrent(access, state.key(), expected, write)
            : write.apply(new Head(ttl, true, expected, Writers.UNKNOWN, List.of())),
        expected);
  }

  @Override
  public CompletableFuture<T> insert(Access access, T entity) {
    return result(entity, create(access, entity), 0);
  }

  @Override
  public CompletableFuture<Boolean> insertIfAbsent(Access access, T entity) {
    return create(access, entity).thenApply(created -> created != VersionGuard.CONFLICT);
  }

  private CompletableFuture<Long> create(Access access, T entity) {
    refuseTimestamp(access);
    if (versionOf(entity) != 0) {
      throw new MappingException(
          "Cannot insert a %s that already has a version. Give it version 0, or save it."
              .formatted(name()));
    }
    Snapshot state = statements.snapshot(entity);
    Stamp stamp = Stamp.conditional(access.ttlSeconds());
    List<Binder> writes =
        table.entity().joined() != null
            ? statements.save(state, stamp)
            : statements.insert(state, stamp);
    return guard.create(access, state.key(), access.ttlSeconds(), writes);
  }

  @Override
  public CompletableFuture<T> update(Access access, T before, T after) {
    refuseTimestamp(access);
    Snapshot state = statements.snapshot(after);
    Patch difference = statements.difference(statements.snapshot(before), state);
    long expected = storedVersionOf(before);
    return result(
        after,
        ifCurrent(access, state.key(), expected, head -> write(access, head, state, difference)),
        expected);
  }

  private CompletableFuture<Long> write(
      Access access, Head head, Snapshot state, Patch difference) {
    Stamp stamp = Stamp.conditional(access.ttlOr(head.ttlSeconds()));
    boolean whole = access.call().ttl() != null || !head.marked();
    return guard.replace(
        access,
        state.key(),
        head,
        stamp.ttlSeconds(),
        whole
            ? statements.rewrite(state, difference, stamp)
            : statements.patch(state.key(), difference, stamp));
  }

  @Override
  public CompletableFuture<T> modify(
      Access access, byte[] key, UnaryOperator<T> function, Executor executor) {
    refuseTimestamp(access);
    return untilApplied(
        access,
        options ->
            table
                .heads()
                .readWithEntity(key, options)
                .thenCompose(
                    page ->
                        table
                            .heads()
                            .of(page, key, options)
                            .thenApply(head -> head.map(found -> new Loaded(page, found)))),
        loaded ->
            completedFuture(loaded)
                .thenComposeAsync(state -> apply(access, state, function), executor),
        () -> failedFuture(table.notFound()));
  }

  private record Loaded(RowPage page, Head head) {}

  private CompletableFuture<Optional<T>> apply(
      Access access, Loaded loaded, UnaryOperator<T> function) {
    T current = table.decoder().first(loaded.page()).orElseThrow(table::notFound);
    // Taken first, because the function may change the object that it is given.
    Snapshot before = statements.snapshot(current);
    T next = function.apply(current);
    if (next == null) {
      throw new MappingException(
          "The function given to modify returned null. Return the %s, or use delete."
              .formatted(name()));
    }
    Snapshot after = statements.snapshot(next);
    return write(access, loaded.head(), after, statements.difference(before, after))
        .thenApply(
            written ->
                written == VersionGuard.CONFLICT
                    ? Optional.empty()
                    : Optional.of(copy(next, written)));
  }

  @Override
  public CompletableFuture<Void> patch(Access access, byte[] key, Patch patch) {
    refuseTimestamp(access);
    Function<Head, CompletableFuture<Optional<Long>>> write =
        head -> {
          List<Binder> writes =
              statements.patch(key, patch, Stamp.conditional(access.ttlWithin(head.ttlSeconds())));
          if (!head.marked()) {
            writes.add(statements.markExistence(key, Stamp.conditional(head.ttlSeconds())));
          }
          return guard
              .replace(access, key, head, head.ttlSeconds(), writes)
              .thenApply(written -> Optional.of(written).filter(v -> v != VersionGuard.CONFLICT));
        };
    return untilApplied(
            access,
            options -> table.heads().read(key, options),
            write,
            () -> failedFuture(table.notFound()))
        .thenAccept(written -> {});
  }

  @Override
  public CompletableFuture<Void> delete(Access access, T entity) {
    refuseTimestamp(access);
    long expected = storedVersionOf(entity);
    return guard
        .delete(access, statements.keys().of(entity), expected)
        .thenAccept(
            deleted -> {
              if (!deleted) {
                throw stale();
              }
            });
  }

  @Override
  public CompletableFuture<Void> deleteByKey(Access access, byte[] key) {
    refuseTimestamp(access);
    Function<Head, CompletableFuture<Optional<Boolean>>> delete =
        head ->
            guard
                .delete(access, key, head.version())
                .thenApply(deleted -> Optional.of(deleted).filter(Boolean::booleanValue));
    return untilApplied(
            access,
            options -> table.heads().read(key, options),
            delete,
            () -> completedFuture(false))
        .thenAccept(deleted -> {});
  }

  /** Reads and writes, and again after each conflict, which the write shows by an empty result. */
  private <S, R> CompletableFuture<R> untilApplied(
      Access access,
      Function<Options, CompletableFuture<Optional<S>>> read,
      Function<S, CompletableFuture<Optional<R>>> write,
      Supplier<CompletableFuture<R>> ifAbsent) {
    return attempt(
        access,
        new Retries(table.engine(), table.settings().retryDeadline()),
        read,
        write,
        ifAbsent);
  }

  private <S, R> CompletableFuture<R> attempt(
      Access access,
      Retries retries,
      Function<Options, CompletableFuture<Optional<S>>> read,
      Function<S, CompletableFuture<Optional<R>>> write,
      Supplier<CompletableFuture<R>> ifAbsent) {
    Supplier<CompletableFuture<R>> again =
        () ->
            retries.isOver()
                ? failedFuture(outlasted(retries))
                : retries
                    .pause()
                    .thenCompose(paused -> attempt(access, retries, read, write, ifAbsent));
    // A quorum can stay behind a write that was committed at ONE, so now and then the read is
    // serial.
    return readCurrent(access, read, state -> retries.pauses() % 8 != 7)
        .thenCompose(
            state ->
                state.isEmpty()
                    ? ifAbsent.get()
                    : write
                        .apply(state.get())
                        .thenCompose(
                            result ->
                                result.map(CompletableFuture::completedFuture).orElseGet(again)));
  }

  /** Writes if the stored entity has the expected version, and otherwise gives a conflict. */
  private CompletableFuture<Long> ifCurrent(
      Access access, byte[] key, long expected, Function<Head, CompletableFuture<Long>> write) {
    return readCurrent(
            access, options -> table.heads().read(key, options), head -> head.version() >= expected)
        .thenCompose(
            head ->
                head.isPresent() && head.get().version() == expected
                    ? write.apply(head.get())
                    : completedFuture(VersionGuard.CONFLICT));
  }

  /** Reads at a quorum, and again serially if that finds nothing or something not to be trusted. */
  private <S> CompletableFuture<Optional<S>> readCurrent(
      Access access, Function<Options, CompletableFuture<Optional<S>>> read, Predicate<S> trusted) {
    return read.apply(access.readsAt(ConsistencyLevel.LOCAL_QUORUM))
        .thenCompose(
            state ->
                state.filter(trusted).isPresent()
                    ? completedFuture(state)
                    : read.apply(access.serialReads()));
  }

  private CompletableFuture<T> result(T entity, CompletableFuture<Long> write, long expected) {
    return write.thenApply(
        written -> {
          if (written == VersionGuard.CONFLICT) {
            throw expected != 0
                ? stale()
                : new VersionConflictException(
                    "Cannot create the %s: its key is taken. Version 0 only creates; use modify, or save the entity that find returns."
                        .formatted(name()));
          }
          return copy(entity, written);
        });
  }

  @SuppressWarnings("unchecked") // A copy has the entity's class.
  private T copy(T entity, long newVersion) {
    return (T) withVersion.apply(entity, newVersion);
  }

  private long versionOf(T entity) {
    return version.get(entity) instanceof Long number ? number : 0;
  }

  private long storedVersionOf(T entity) {
    long given = versionOf(entity);
    if (given == 0) {
      throw new VersionConflictException(
          "This %s has version 0, which no stored one has. Use the entity that save or find returns."
              .formatted(name()));
    }
    return given;
  }

  private void refuseTimestamp(Access access) {
    if (access.writes().timestamp() != null) {
      throw new MappingException(
          "A %s has a version, so the servers order its writes. Remove the timestamp option."
              .formatted(name()));
    }
  }

  private VersionConflictException stale() {
    return new VersionConflictException(
        "The %s was changed or deleted after it was read. Read it again, or use modify, which does that for you."
            .formatted(name()));
  }

  private VersionConflictException outlasted(Retries retries) {
    return new VersionConflictException(
        "Other writers changed the %s first, %d times in a row, until the retry deadline of %d ms passed."
            .formatted(name(), retries.pauses() + 1, table.settings().retryDeadline().toMillis()));
  }

  private String name() {
    return table.entity().name();
  }
}
