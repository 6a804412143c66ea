/**
 * Cells, rows, tombstones and the one merge rule, with the commands that read them. Keys are held
 * as bytes that sort as their values do, so merging and slicing need no types. All values here are
 * immutable. Uses {@code env} and {@code schema}.
 */
@NullMarked
package io.colonnade.node.internal.data;

import org.jspecify.annotations.NullMarked;
