package io.colonnade.driver.internal.session;

import io.colonnade.driver.internal.cluster.ClusterSettings;
import io.colonnade.driver.internal.connection.ConnectionSettings;
import io.colonnade.driver.internal.request.RequestSettings;
import org.jspecify.annotations.Nullable;

/** All the settings of a session, already checked. */
public record SessionSettings(
    ConnectionSettings connection,
    ClusterSettings cluster,
    RequestSettings requests,
    int eventLoops,
    byte @Nullable [] cursorKey) {}
