package io.colonnade.driver;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * How a request was served.
 *
 * @param node the node that answered
 * @param consistency the level that it was sent at
 * @param attempts how many times it was sent, speculative attempts included
 * @param warnings what the server warned of
 * @param traceId the key for {@link Session#trace}, if tracing was on
 */
public record ExecutionInfo(
    NodeInfo node,
    ConsistencyLevel consistency,
    int attempts,
    List<String> warnings,
    Optional<UUID> traceId) {}
