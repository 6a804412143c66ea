/**
 * This node's copy of the data, and the requests that coordinators make of it. Reads run on the
 * loop that asks while their data is in memory, and otherwise on a pool. Every change goes through
 * the writer. Uses {@code cluster} and all that it uses.
 */
@NullMarked
package io.colonnade.node.internal.replica;

import org.jspecify.annotations.NullMarked;
