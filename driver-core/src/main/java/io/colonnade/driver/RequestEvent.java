package io.colonnade.driver;

import java.time.Duration;
import java.util.Optional;

/**
 * A finished request. It holds no value of the user's.
 *
 * @param statement its text, with {@code ?} in place of each literal
 * @param table {@code keyspace.table} for a prepared statement with markers, or else empty
 * @param write whether it could change data or schema
 * @param node the last node that it was sent to
 * @param failure why it failed, which is a {@code CancellationException} if the caller gave up
 */
public record RequestEvent(
    String statement,
    String table,
    boolean write,
    ConsistencyLevel consistency,
    Duration latency,
    int attempts,
    Optional<NodeInfo> node,
    Optional<Throwable> failure) {}
