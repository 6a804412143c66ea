/**
 * The protocol's notations ([int], [string], [bytes], vints and so on), read from and written to
 * plain arrays.
 */
@NullMarked
package io.colonnade.protocol.bytes;

import org.jspecify.annotations.NullMarked;
