/**
 * Ordered bytes on disk: the seam between the node and RocksDB. It knows nothing of tables or
 * cells, so the simulation runs the real layout over a store in memory.
 */
@NullMarked
package io.colonnade.node.internal.storage;

import org.jspecify.annotations.NullMarked;
