/**
 * The statements that manage and list roles and permissions. They need a client that has logged in.
 */
@NullMarked
package io.colonnade.node.internal.cql.role;

import org.jspecify.annotations.NullMarked;
