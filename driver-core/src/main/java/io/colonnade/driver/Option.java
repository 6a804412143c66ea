package io.colonnade.driver;

/**
 * A setting for some calls, given to a {@code with(...)} method. The most specific setting wins:
 * the call's, then an annotation's, then the session's.
 */
public sealed interface Option
    permits ConsistencyLevel,
        SerialConsistency,
        RequestTimeout,
        Ttl,
        WriteTimestamp,
        PageSize,
        Tracing,
        Idempotence,
        Options {}
