/**
 * Keyspaces, tables, user types and roles as immutable values, the changes that lead from one
 * {@link io.colonnade.node.internal.schema.Schema} to the next, and the binary form of both. It
 * does no I/O and knows nothing of CQL text.
 */
@NullMarked
package io.colonnade.node.internal.schema;

import org.jspecify.annotations.NullMarked;
