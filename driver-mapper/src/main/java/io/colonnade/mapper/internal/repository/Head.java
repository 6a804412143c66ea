package io.colonnade.mapper.internal.repository;

import io.colonnade.mapper.internal.model.Entity;
import java.util.List;

/**
 * What a write needs to know about the stored entity.
 *
 * @param ttlSeconds how long it has left, or 0 if it does not expire
 * @param marked whether its row has the mapper's mark of existence, as it must after a versioned
 *     write
 * @param version its version, or {@link Entity#NO_VERSION}
 * @param cells those that its TTL was taken from, if it is not marked
 */
record Head(int ttlSeconds, boolean marked, long version, Writers writers, List<LiveCell> cells) {}
