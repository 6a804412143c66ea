package io.colonnade.node.internal.data;

/** The partitions that a read covers: one {@link PartitionKey}, or a {@link TokenRange}. */
public sealed interface Scope permits PartitionKey, TokenRange {}
