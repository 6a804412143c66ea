/**
 * The query language. {@link io.colonnade.node.internal.cql.QueryProcessor} is the way in. All
 * checking and planning happens when a statement is prepared, and running it only binds values and
 * calls the coordinator.
 */
@NullMarked
package io.colonnade.node.internal.cql;

import org.jspecify.annotations.NullMarked;
