/** INSERT, UPDATE, DELETE and batches of them, with counters and conditions. */
@NullMarked
package io.colonnade.node.internal.cql.modify;

import org.jspecify.annotations.NullMarked;
