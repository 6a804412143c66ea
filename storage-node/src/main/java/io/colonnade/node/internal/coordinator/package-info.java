/**
 * Turns a request and its consistency level into messages to replicas: replication, read repair,
 * hints, the batch log and Paxos. Each event loop has its own {@link
 * io.colonnade.node.internal.coordinator.Coordinator}, so nothing here locks. Uses {@code replica}
 * and all that it uses.
 */
@NullMarked
package io.colonnade.node.internal.coordinator;

import org.jspecify.annotations.NullMarked;
