/**
 * Tokens, the ring, and which nodes hold each range. The driver routes by the same code that the
 * node places by.
 */
@NullMarked
package io.colonnade.protocol.ring;

import org.jspecify.annotations.NullMarked;
