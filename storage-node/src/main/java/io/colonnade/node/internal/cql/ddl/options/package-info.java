/**
 * Checks the {@code WITH} clauses of keyspaces and tables, and puts them in the spelling that
 * Cassandra shows. Tuning options do nothing on this node, but are checked all the same, so that a
 * schema that works here also works on Cassandra.
 */
@NullMarked
package io.colonnade.node.internal.cql.ddl.options;

import org.jspecify.annotations.NullMarked;
