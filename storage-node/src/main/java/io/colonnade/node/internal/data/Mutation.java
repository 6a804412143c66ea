package io.colonnade.node.internal.data;

import io.colonnade.node.internal.schema.Table;

/** A change to one partition of a table, which replicas apply atomically. */
public record Mutation(Table table, Partition update) {}
