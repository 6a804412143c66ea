/**
 * Group commit: one thread runs every change against the store and the changes before it, and syncs
 * once for them all. Uses {@code env} and {@code storage}.
 */
@NullMarked
package io.colonnade.node.internal.replica.writer;

import org.jspecify.annotations.NullMarked;
