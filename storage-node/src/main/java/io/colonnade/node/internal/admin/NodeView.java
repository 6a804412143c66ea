package io.colonnade.node.internal.admin;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.repair.Job;
import io.colonnade.node.internal.transport.RequestStats;
import java.util.List;
import java.util.function.Supplier;

/** All that the status page and the metrics may read of a node. Thread-safe, and never waits. */
record NodeView(
    Cluster cluster,
    RequestStats requests,
    Traffic traffic,
    List<Reading> readings,
    Supplier<List<Job>> jobs) {}
