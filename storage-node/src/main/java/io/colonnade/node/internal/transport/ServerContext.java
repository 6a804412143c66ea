package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.auth.Authenticator;
import io.colonnade.node.internal.env.Clock;
import org.jspecify.annotations.Nullable;

/** What all connections of one server share. The authenticator is null if no login is needed. */
record ServerContext(
    Statements statements,
    Tracer tracer,
    @Nullable Authenticator authenticator,
    Limits limits,
    ClientMemory memory,
    RequestStats stats,
    Clock clock) {}
