/**
 * What an operator asks of the cluster over CQL: the {@code CALL} procedures, and the view of the
 * long work that they start. Cassandra has neither.
 */
@NullMarked
package io.colonnade.node.internal.cql.admin;

import org.jspecify.annotations.NullMarked;
