/**
 * Expressions: checked against the types that their places ask for, and compiled into terms that
 * only evaluate. One set of classes serves both values and selectors.
 */
@NullMarked
package io.colonnade.node.internal.cql.term;

import org.jspecify.annotations.NullMarked;
