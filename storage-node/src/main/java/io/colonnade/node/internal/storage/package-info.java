/**
 * Ordered bytes on disk: the seam between the node and RocksDB. It knows nothing of tables or
 * cells, so the simulation runs the real layout over {@link
 * io.colonnade.node.internal.storage.MemoryStore}.
 */
@NullMarked
package io.colonnade.node.internal.storage;

import org.jspecify.annotations.NullMarked;
