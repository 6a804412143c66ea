/**
 * The native-protocol server: sockets, the handshake, events and back-pressure. It hands statements
 * to {@code cql} on the event loop that read them.
 */
@NullMarked
package io.colonnade.node.internal.transport;

import org.jspecify.annotations.NullMarked;
