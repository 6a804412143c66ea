/**
 * What all of the coordinator's protocols share: counting replicas against a consistency level,
 * sending one request to several of them, deadlines, and planning again after a change of metadata.
 * All of it is confined to one event loop. Uses {@code replica}.
 */
@NullMarked
package io.colonnade.node.internal.coordinator.round;

import org.jspecify.annotations.NullMarked;
