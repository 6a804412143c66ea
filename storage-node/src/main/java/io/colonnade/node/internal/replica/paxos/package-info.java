/**
 * A replica's part in Paxos, which runs for each partition by itself: its durable state, and what
 * each message does to it. Uses {@code replica.layout} and {@code replica.writer}.
 */
@NullMarked
package io.colonnade.node.internal.replica.paxos;

import org.jspecify.annotations.NullMarked;
