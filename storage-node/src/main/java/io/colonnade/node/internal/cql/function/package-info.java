/**
 * CQL's built-in functions, operators and aggregates, and the choice among their overloads. Uses
 * values, the schema model and the environment's clock.
 */
@NullMarked
package io.colonnade.node.internal.cql.function;

import org.jspecify.annotations.NullMarked;
