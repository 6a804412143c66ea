package io.colonnade.driver.objects;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Options;
import io.colonnade.driver.SerialConsistency;
import io.colonnade.driver.Session;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.internal.lane.Engine;

/**
 * A store's two tables, as one view sees them.
 *
 * @param name the keyspace and the store, for messages
 * @param session with the view's options
 */
record Store(
    String name, Session session, ManifestTable manifests, ChunkTable chunks, int graceSeconds) {
  private static final int MAX_TTL_SECONDS = 20 * 365 * 24 * 60 * 60;

  Engine engine() {
    return Engine.of(session);
  }

  Options options() {
    return session.options();
  }

  /** The view for bookkeeping, which needs a quorum however weak or strong the user's level is. */
  Session atQuorum() {
    return session.with(ConsistencyLevel.LOCAL_QUORUM);
  }

  /** The view whose reads see every conditional write, and settle those that are under way. */
  Session serially() {
    SerialConsistency level = options().serialConsistency();
    return session.with(level == null ? ConsistencyLevel.SERIAL : level.forReads());
  }

  /** The life of an object put through this view, or 0 for no end. */
  int ttlSeconds() {
    Ttl ttl = options().ttl();
    return ttl == null ? 0 : ttl.seconds();
  }

  /** How long such an object's chunks are held: a reader may start just before it expires. */
  int chunkLifeSeconds() {
    return ttlSeconds() == 0
        ? 0
        : (int) Math.min(MAX_TTL_SECONDS, (long) ttlSeconds() + graceSeconds);
  }
}
