/**
 * The node's layers, none of which is API. Each may use only those before it: {@code env}, {@code
 * schema}, {@code data}, {@code storage}, {@code messaging}, {@code cluster}, {@code replica},
 * {@code coordinator}, {@code repair}, {@code cql}, {@code auth}, {@code transport}, {@code admin}.
 * {@link io.colonnade.node.internal.Layers} puts together those that need no socket.
 */
@NullMarked
package io.colonnade.node.internal;

import org.jspecify.annotations.NullMarked;
