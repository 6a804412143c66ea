/**
 * Requests and replies between nodes: verbs, deadlines, epochs and the handshake. Each event loop
 * has its own messenger and connections, so nothing here locks. Uses {@code env}.
 */
@NullMarked
package io.colonnade.node.internal.messaging;

import org.jspecify.annotations.NullMarked;
