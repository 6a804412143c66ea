package io.colonnade.mapper.internal.repository;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Idempotence;
import io.colonnade.driver.Options;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.Session;
import io.colonnade.driver.Ttl;
import io.colonnade.mapper.internal.model.Consistencies;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.write.Stamp;

/**
 * The options of one view of a repository, layered once: the session's, an annotation's, the
 * call's.
 *
 * @param call only those that were given to {@code with}
 */
record Access(Options reads, Options writes, Options call) {

  static Access of(Session session, Entity entity) {
    Class<?> type = entity.struct().javaType();
    Options reads = session.options().with(Consistencies.reads(type));
    Options writes = session.options().with(Consistencies.writes(type));
    Ttl ttl = entity.ttl();
    return new Access(reads, ttl == null ? writes : writes.with(ttl), Options.NONE);
  }

  Access with(Options forReads, Options forWrites) {
    return new Access(reads.with(forReads), writes.with(forWrites), call.with(forWrites));
  }

  /** The TTL of a write that makes a whole entity. */
  int ttlSeconds() {
    Ttl ttl = writes.ttl();
    return ttl == null ? Stamp.TABLE_DEFAULT : ttl.seconds();
  }

  /** The TTL of a write to an entity that has this long left, or 0 if it does not expire. */
  int ttlOr(int remainingSeconds) {
    Ttl ttl = call.ttl();
    return ttl == null ? remainingSeconds : ttl.seconds();
  }

  /** The TTL of a change to part of an entity, which must not outlive the rest. */
  int ttlWithin(int remainingSeconds) {
    int given = ttlOr(remainingSeconds);
    return given == 0 || remainingSeconds == 0
        ? Math.max(given, remainingSeconds)
        : Math.min(given, remainingSeconds);
  }

  /** For a read that a write depends on. */
  Options readsAt(ConsistencyLevel level) {
    return reads.with(level, PageSize.UNPAGED);
  }

  /** For a read that sees every conditional write that has been agreed. */
  Options serialReads() {
    return readsAt(requireNonNull(writes.serialConsistency()).forReads());
  }

  /** For a conditional write, which the driver must never send twice. */
  Options conditionalWrites() {
    return writes.with(Idempotence.NOT_IDEMPOTENT);
  }
}
