/**
 * The tables that the node makes up from its metadata: what stock drivers read to find the cluster
 * and its schema, roles, request traces, and the views for operators. None of them is stored.
 */
@NullMarked
package io.colonnade.node.internal.cql.system;

import org.jspecify.annotations.NullMarked;
