/**
 * Turns a connection's bytes into frames and back, for client and server alike. A <em>frame</em> is
 * one message behind a nine-byte header (the v5 specification calls it an envelope). After the
 * handshake, version 5 packs frames into checksummed <em>segments</em>.
 */
@NullMarked
package io.colonnade.protocol.frame;

import org.jspecify.annotations.NullMarked;
