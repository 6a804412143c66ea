/**
 * Reads at a consistency level: comparing and mending replicas, going on after a short read, and
 * the check that follows a read at ONE. Uses {@code coordinator.round}.
 */
@NullMarked
package io.colonnade.node.internal.coordinator.read;

import org.jspecify.annotations.NullMarked;
