/**
 * CQL types, and the bytes of their values: validation, order, and the parts of composite values.
 */
@NullMarked
package io.colonnade.protocol.types;

import org.jspecify.annotations.NullMarked;
