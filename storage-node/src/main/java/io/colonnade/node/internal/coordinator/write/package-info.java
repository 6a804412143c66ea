/**
 * Writes at a consistency level, and the hints and logged batches that finish them later. Uses
 * {@code coordinator.round}.
 */
@NullMarked
package io.colonnade.node.internal.coordinator.write;

import org.jspecify.annotations.NullMarked;
